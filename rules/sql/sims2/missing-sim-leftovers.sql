-- rule: sims2.missing-sim
-- severity: warning
-- needs: _sims2_neighborhoods
-- What a sim who is gone has left behind: a finding for each such sim.
WITH kept (neighborhood, sim, record_id, type) AS (
    SELECT neighborhood, instance & 0xFFFF, record_id, type FROM _sims2_entries WHERE type IN ('sims2.swaf', 'sims2.sdna', 'sims2.scor')
    UNION ALL
    SELECT neighborhood, value, record_id, type FROM _sims2_links WHERE type IN ('sims2.famt', 'sims2.ngbh') AND name = 'sim'
), described (type, place, what) AS (
    VALUES ('sims2.famt', 1, 'family ties'), ('sims2.ngbh', 2, 'memories'), ('sims2.swaf', 3, 'wants'),
           ('sims2.sdna', 4, 'genetics'), ('sims2.scor', 5, 'learned behaviors')
), left_behind AS (
    SELECT record_id, sim, min(place), group_concat(what, ', ' ORDER BY place) AS what
    FROM kept k CROSS JOIN described USING (type)
    WHERE neighborhood IN (SELECT id FROM _sims2_neighborhoods WHERE knows_sims)
      AND NOT EXISTS (SELECT 1 FROM _sims2_sims WHERE neighborhood = k.neighborhood AND number = k.sim)
    GROUP BY neighborhood, sim
)
SELECT record_id, printf('Sim 0x%04X', sim) AS subject, printf('sim 0x%04X', sim) AS actual,
       printf('Sim 0x%04X is not in this neighborhood, but has left behind: %s', sim, what) AS message
FROM left_behind
