-- rule: sims2.missing-relationship
-- severity: warning
-- needs: _sims2_neighborhoods
-- A finding for each sim whose description lists someone that it has no relationship record for.
WITH lost AS (
    SELECT s.record_id, s.name, count(*) AS others, min(other.number), other.name AS other
    FROM _sims2_neighborhoods h
    CROSS JOIN _sims2_sims s ON s.neighborhood = h.id
    CROSS JOIN facts known ON known.record_id = s.record_id AND known.name = 'relation'
    CROSS JOIN _sims2_sims other ON other.neighborhood = h.id AND other.number = known.value
    WHERE h.knows_sims AND s.record_id NOT IN _sims2_damaged
      AND NOT EXISTS (SELECT 1 FROM _sims2_entries
                      WHERE type = 'sims2.srel' AND neighborhood = h.id AND instance = s.number << 16 | known.value)
    GROUP BY s.record_id
)
SELECT record_id, name AS subject, 'relations[]' AS field,
       printf('%s knows %s, but %s missing', name, other || iif(others > 1, printf(' and %d more', others - 1), ''),
              iif(others > 1, 'those relationships are', 'that relationship is')) AS message
FROM lost
