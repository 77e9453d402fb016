-- rule: sims2.conflict-copy
-- severity: warning
-- needs: _sims2_copies
SELECT iif(p.id > 0, p.id, NULL) AS record_id, p.address, p.name AS subject, original.address AS related_address,
       printf('%s is a copy of %s, as a sync tool leaves one after a conflict%s', p.name, original.name,
              coalesce((SELECT '; the two are the same' FROM records a CROSS JOIN records b ON b.id = original.id
                        WHERE a.id = p.id AND a.hash = b.hash), '')) AS message
FROM _sims2_copies c CROSS JOIN _sims2_packages p ON p.id = c.id CROSS JOIN _sims2_packages original ON original.id = c.original
