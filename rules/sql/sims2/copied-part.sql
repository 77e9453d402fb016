-- rule: wrong-content
-- severity: warning
-- needs: _kinds WHERE type = 'sims2.idno'
-- Each part of a neighborhood has an id of its own. Which of two files with one id is the original cannot be told.
WITH parts AS MATERIALIZED (
    SELECT p.id, p.folder, p.name, lower(substr(p.name, 1, instr(p.name, '_'))) AS prefix, id.value AS part,
           (SELECT size FROM _records WHERE id = p.id) AS size
    FROM _typed_records r
    CROSS JOIN facts id ON id.record_id = r.id AND id.name = 'id'
    CROSS JOIN _sims2_packages p ON p.id = r.parent_id
    WHERE r.type = 'sims2.idno' AND r.id NOT IN _sims2_damaged AND p.role IN ('main', 'part')
      AND rtrim(replace(lower(substr(p.name, instr(p.name, '_') + 1)), '.package', ''), '0123456789')
          IN ('neighborhood', 'university', 'downtown', 'suburb', 'vacation')
)
SELECT id AS record_id, max(name) AS subject,
       printf('%s hold the same part of the neighborhood, so one was copied over another or is a spare',
              group_concat(name, ' and ' ORDER BY name)) AS message
FROM parts GROUP BY folder, prefix, part, size HAVING count(*) > 1
