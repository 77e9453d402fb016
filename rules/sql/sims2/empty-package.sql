-- rule: sims2.empty-package
-- severity: note
-- needs: _sims2_mods
SELECT m.id AS record_id, p.name AS subject, p.name || ' holds no resources' AS message
FROM _sims2_mods m
CROSS JOIN facts entries ON entries.record_id = m.id AND entries.name = 'entries'
CROSS JOIN _sims2_packages p ON p.id = m.id
WHERE entries.value = 0 AND m.id NOT IN _sims2_damaged
