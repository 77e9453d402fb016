-- rule: sims2.missing-sim
-- severity: warning
-- needs: _sims2_neighborhoods
-- Members of a household who are gone.
SELECT f.record_id, f.name AS subject, 'members[]' AS field, printf('GUID 0x%08X', member.value) AS actual,
       printf('The %s lists %s who is not in this neighborhood (GUID 0x%08X)',
              f.name, coalesce(c.name || ',', 'someone'), member.value) AS message
FROM _sims2_neighborhoods h
CROSS JOIN _sims2_families f ON f.neighborhood = h.id
CROSS JOIN facts member ON member.record_id = f.record_id AND member.name = 'member'
LEFT JOIN _sims2_characters c ON c.neighborhood = h.id AND c.guid = member.value
WHERE h.knows_sims AND f.record_id NOT IN _sims2_damaged AND member.value NOT IN _sims2_built_in
  AND NOT EXISTS (SELECT 1 FROM _sims2_sims WHERE neighborhood = h.id AND guid = member.value)
  -- The member may be a sim whose description could not be read.
  AND NOT EXISTS (SELECT 1 FROM _sims2_sims WHERE neighborhood = h.id AND guid IS NULL)
