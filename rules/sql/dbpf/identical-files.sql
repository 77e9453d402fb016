-- rule: dbpf.identical-files
-- severity: warning
-- needs: _dbpf_mods
SELECT copy.id << 24 AS record_id, copy.name AS subject, kept.address AS related_address,
       printf('%s holds exactly what %s does', copy.address, kept.address) AS message
FROM _dbpf_load_order copy CROSS JOIN _dbpf_load_order kept ON kept.id = copy.copy_of
-- Empty packages are all alike.
WHERE copy.copy_of IS NOT NULL AND EXISTS (SELECT 1 FROM _records WHERE id > copy.id << 24 AND id < (copy.id + 1) << 24)
