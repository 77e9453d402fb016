-- rule: sims2.lot-mismatch
-- severity: warning
-- needs: _sims2_neighborhoods
-- Lots whose file has another name than their place on the map. Renaming may do that, so it takes a second sign to warn.
WITH named AS MATERIALIZED (
    SELECT f.neighborhood, f.number, f.package, r.id AS record_id, l.name AS listed, r.name AS own,
           (SELECT size FROM _records WHERE id = f.package) AS size
    FROM (SELECT id, parent_id, name FROM _typed_records WHERE type = 'sims2.lotd' LIMIT -1) r
    JOIN _sims2_lot_files f ON f.package = r.parent_id
    CROSS JOIN _sims2_lots l USING (neighborhood, number)
    WHERE r.name != '' AND l.name != 'Lot ' || l.number
      AND r.id NOT IN _sims2_damaged AND l.record_id NOT IN _sims2_damaged
), judged AS (
    SELECT *, EXISTS (
        SELECT 1 FROM named other WHERE other.neighborhood = n.neighborhood AND other.listed = n.own
          AND (other.own = n.listed OR other.own = n.own AND other.size = n.size)) AS is_copied_or_swapped
    FROM named n WHERE own != listed AND package NOT IN (SELECT package FROM _sims2_resized_lots)
)
SELECT record_id, iif(is_copied_or_swapped, 'warning', 'note') AS severity, listed AS subject, listed AS expected, own AS actual,
       printf(iif(is_copied_or_swapped, 'The file of "%s" holds "%s", which is another lot of this neighborhood',
                  '"%s" is called "%s" in its file: the lot was renamed, or the file is another lot''s'), listed, own) AS message
FROM judged
