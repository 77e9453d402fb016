-- rule: sims2.missing-lot
-- severity: warning
-- needs: _sims2_neighborhoods
-- Links to a lot that has neither a listing nor a file.
WITH link (neighborhood, record_id, lot, subject, field, offset, who) AS (
    SELECT l.neighborhood, l.record_id, l.value, f.name, 'home_lot', NULL, printf('The %s lives on', f.name)
    FROM _sims2_links l CROSS JOIN _sims2_families f ON f.neighborhood = l.neighborhood AND f.number = l.instance
    WHERE l.type = 'sims2.fami' AND l.name = 'home_lot'
    UNION ALL
    SELECT neighborhood, record_id, value, 'Lot ' || value, 'lots[].owner', NULL, 'Things are kept for'
    FROM _sims2_links WHERE type = 'sims2.ngbh' AND name = 'lot' AND value != 0
    UNION ALL
    SELECT neighborhood, record_id, lot, holder, field, offset, printf('%s has a %s for', holder, token)
    FROM _sims2_tokens WHERE lot IS NOT NULL AND holder IS NOT NULL
)
SELECT record_id, subject, field, offset, 'lot ' || lot AS actual,
       printf('%s lot %d, which is on no map of this neighborhood and has no file', who, lot) AS message
FROM link l
WHERE neighborhood IN (
        -- With the main package alone, the lot may be in a part that was not scanned.
        SELECT id FROM _sims2_neighborhoods h WHERE knows_lots AND EXISTS (SELECT 1 FROM _sims2_lot_files WHERE neighborhood = h.id))
  AND NOT EXISTS (SELECT 1 FROM _sims2_lots WHERE neighborhood = l.neighborhood AND number = l.lot)
  AND NOT EXISTS (SELECT 1 FROM _sims2_lot_files WHERE neighborhood = l.neighborhood AND number = l.lot)
