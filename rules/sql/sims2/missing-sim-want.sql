-- rule: sims2.missing-sim
-- severity: warning
-- needs: _sims2_neighborhoods
-- Wants and fears, present or past, about a sim who is gone: a finding for each such sim, at the first who has them.
SELECT record_id, name AS subject, printf('sim 0x%04X', missing) AS actual,
       printf('%s wants or fears about someone who is not in this neighborhood (sim 0x%04X)',
              name || iif(sims = 1, ' has', printf(' and %d more have', sims - 1)), missing) AS message
FROM (
    SELECT l.record_id, s.name, l.value AS missing, count(*) AS sims, min(s.number)
    FROM _sims2_neighborhoods h
    CROSS JOIN _sims2_sims s ON s.neighborhood = h.id
    CROSS JOIN _sims2_links l ON l.type = 'sims2.swaf' AND l.neighborhood = h.id AND l.instance = s.number AND l.name = 'wanted_sim'
    WHERE h.knows_sims AND NOT EXISTS (SELECT 1 FROM _sims2_sims WHERE neighborhood = h.id AND number = l.value)
    GROUP BY h.id, l.value
)
