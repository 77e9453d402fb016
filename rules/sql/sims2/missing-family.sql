-- rule: sims2.missing-family
-- severity: warning
-- needs: _sims2_neighborhoods
-- A finding for each household that is gone, at its first sim if it has one.
WITH link (neighborhood, record_id, family, field, sim, place) AS (
    SELECT neighborhood, record_id, family, 'family', name, number FROM _sims2_sims WHERE record_id NOT IN _sims2_damaged
    UNION ALL
    SELECT neighborhood, record_id, value, 'families[].owner', NULL, 0x10000 FROM _sims2_links WHERE type = 'sims2.ngbh' AND name = 'family'
), gone AS (
    SELECT record_id, family, field, sim, count(sim) AS sims, min(place)
    FROM link l
    WHERE family != 0 AND neighborhood IN (SELECT id FROM _sims2_neighborhoods WHERE knows_sims)
      AND NOT EXISTS (SELECT 1 FROM _sims2_families WHERE neighborhood = l.neighborhood AND number = l.family)
    GROUP BY neighborhood, family
)
SELECT record_id, coalesce(sim, printf('Household 0x%04X', family)) AS subject, field, printf('household 0x%04X', family) AS actual,
       printf('%s a household that is not in this neighborhood (0x%04X)', CASE sims
           WHEN 0 THEN 'Things are kept for'
           WHEN 1 THEN sim || ' belongs to'
           ELSE printf('%s and %d more belong to', sim, sims - 1)
       END, family) AS message
FROM gone
