-- rule: sims2.identical-files
-- severity: warning
-- needs: _sims2_mods
SELECT m.id AS record_id, copy.name AS subject, kept.address AS related_address,
       printf('%s holds exactly what %s does', copy.address, kept.address) AS message
FROM _sims2_mods m CROSS JOIN _sims2_packages copy ON copy.id = m.id CROSS JOIN _sims2_packages kept ON kept.id = m.copy_of
WHERE m.copy_of IS NOT NULL AND (SELECT value FROM facts WHERE record_id = m.id AND name = 'entries') > 0
