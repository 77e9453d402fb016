-- rule: sims4.wrong-python
-- severity: warning
-- needs: _dbpf_roots
-- The game imports nothing from __pycache__, where an author's own Python leaves files.
WITH scripts AS (
    SELECT r.id >> 24 AS file_id, count(*) AS modules, min(r.key) AS first, k.version
    FROM _kinds k CROSS JOIN _records r ON r.kind = k.id
    WHERE k.type = 'python.bytecode' AND k.version IS NOT '3.7' AND r.parent_id = r.id >> 24 << 24
      AND r.key NOT LIKE '%\_\_pycache\_\_/%' ESCAPE '\'
    GROUP BY 1
)
SELECT s.file_id << 24 AS record_id, f.name AS subject, 'Python 3.7' AS expected, 'Python ' || s.version AS actual,
       printf('%s holds %s compiled by %s, and the game runs only those of Python 3.7', f.name,
              iif(modules = 1, first || ', which was', printf('%,d scripts that were', modules)),
              coalesce('Python ' || s.version, 'another Python')) AS message
FROM scripts s CROSS JOIN _dbpf_placed f ON f.id = s.file_id
WHERE f.folder_game = 'sims4' AND f.format = 'zip' AND f.depth <= 1 AND (f.name LIKE '%.ts4script' OR f.name LIKE '%.zip')
