-- rule: sims2.missing-sim
-- severity: warning
-- needs: _sims2_tokens
-- Gravestones and hidden tokens that name a sim who is gone.
SELECT record_id, holder AS subject, field, offset, printf('sim 0x%04X', sim) AS actual,
       printf('%s has a %s for someone who is not in this neighborhood (sim 0x%04X)', holder, token, sim) AS message
FROM _sims2_tokens t
WHERE sim IS NOT NULL AND holder IS NOT NULL AND neighborhood IN (SELECT id FROM _sims2_neighborhoods WHERE knows_sims)
  AND NOT EXISTS (SELECT 1 FROM _sims2_sims WHERE neighborhood = t.neighborhood AND number = t.sim)
