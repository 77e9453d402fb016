-- rule: sims2.missing-sim
-- severity: warning
-- needs: _sims2_neighborhoods
-- Memories about a sim who is gone, and gossip from one: a finding for each sim that keeps them and each that is gone.
WITH stray AS (
    SELECT m.*, 'remembers' AS verb, printf('GUID 0x%08X', subject_guid) AS missing,
           (SELECT name FROM _sims2_characters WHERE neighborhood = m.neighborhood AND guid = subject_guid) AS missing_name
    FROM _sims2_memories m
    -- A memory about an object has no sim number, or its owner's. 0x6DD33865 is the game's "mystery sim".
    WHERE subject_sim != owner AND subject_guid NOT IN (0, 0x6DD33865) AND subject_guid NOT IN _sims2_built_in
      AND NOT EXISTS (SELECT 1 FROM _sims2_sims WHERE neighborhood = m.neighborhood AND guid = subject_guid)
      -- The subject may be a sim whose description could not be read.
      AND NOT EXISTS (SELECT 1 FROM _sims2_sims WHERE neighborhood = m.neighborhood AND guid IS NULL)
    UNION ALL
    SELECT m.*, 'has gossip from', printf('sim 0x%04X', owner), NULL
    FROM _sims2_memories m
    WHERE owner != 0 AND NOT EXISTS (SELECT 1 FROM _sims2_sims WHERE neighborhood = m.neighborhood AND number = owner)
)
SELECT record_id, name AS subject, field, min(offset) AS offset, missing AS actual,
       printf('%s %s %s who is not in this neighborhood (%s%s)', name, verb, coalesce(missing_name || ',', 'someone'), missing,
              iif(count(*) > 1, printf(', in %d memories', count(*)), '')) AS message
FROM stray WHERE neighborhood IN (SELECT id FROM _sims2_neighborhoods WHERE knows_sims)
GROUP BY record_id, sim, missing
