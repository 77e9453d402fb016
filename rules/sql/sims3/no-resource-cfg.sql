-- rule: sims3.no-resource-cfg
-- severity: note
-- needs: _dbpf_roots
-- Only in the game's own folder: a copy elsewhere needs none.
SELECT NULL AS record_id, coalesce(nullif(rtrim(root, '/'), ''), '.') AS address, 'Resource.cfg' AS expected,
       'No Resource.cfg was found in the Mods folder, and without one The Sims 3 loads no mod' AS message
FROM _dbpf_roots CROSS JOIN _dbpf_base base
WHERE game = 'sims3' AND is_whole AND list_id IS NULL AND base.path || root LIKE '%electronic arts/%sims 3/mods/'
  AND root IN (SELECT root FROM _dbpf_mods)
