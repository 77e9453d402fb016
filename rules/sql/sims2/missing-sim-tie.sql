-- rule: sims2.missing-sim
-- severity: warning
-- needs: _sims2_neighborhoods
-- Family ties to a sim who is gone. Those from one are in missing-sim-leftovers.sql.
SELECT t.record_id, s.name AS subject, t.field, t.offset, printf('sim 0x%04X', t.other) AS actual,
       printf('%s has a %s who is not in this neighborhood (sim 0x%04X)', s.name, t.kind, t.other) AS message
FROM _sims2_ties t CROSS JOIN _sims2_sims s ON s.neighborhood = t.neighborhood AND s.number = t.sim
WHERE t.neighborhood IN (SELECT id FROM _sims2_neighborhoods WHERE knows_sims)
  AND NOT EXISTS (SELECT 1 FROM _sims2_sims WHERE neighborhood = t.neighborhood AND number = t.other)
