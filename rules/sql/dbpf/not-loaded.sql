-- rule: dbpf.not-loaded
-- severity: warning
-- needs: _dbpf_roots
-- A file that was renamed to turn it off, a save, and what is only there to be read by people are left alone.
WITH titles (game, title) AS (
    VALUES ('sims2', 'The Sims 2'), ('sims3', 'The Sims 3'), ('sims4', 'The Sims 4'), ('sc4', 'SimCity 4')
), others AS MATERIALIZED (
    SELECT f.*, lower(substr(name, length(rtrim(name, replace(name, '.', ''))))) AS ending, format IN ('zip', 'rar', '7z') AS is_archive,
           coalesce(game, CASE format WHEN 'sims2pack' THEN 'sims2' WHEN 'sims3pack' THEN 'sims3' END) AS made_for
    FROM _dbpf_placed f WHERE NOT EXISTS (SELECT 1 FROM _dbpf_mods WHERE id = f.id AND priority IS NOT NULL)
), judged AS (
    SELECT *, CASE
        WHEN made_for != folder_game
             AND ending IN ('.package', '.ts4script', '.sims2pack', '.sims3pack', '.dat', '.sc4lot', '.sc4desc', '.sc4model')
            THEN printf('is for %s, and this folder is for %s; take it out',
                        (SELECT title FROM titles WHERE game = made_for), (SELECT title FROM titles WHERE game = folder_game))
        WHEN format = 'sims3pack' AND ending IN ('.sims3pack', '.package')
            THEN 'is an installer, which the game does not open; move it to the game''s Downloads folder, and install it with the launcher'
        WHEN is_archive AND (ending IN ('.package', '.dat') OR ending = '.ts4script' AND format != 'zip')
            THEN printf('is a %s archive under another name; rename it to end in .%s, and unpack it', format, format)
        WHEN is_archive AND ending IN ('.zip', '.rar', '.7z') AND EXISTS (
                SELECT 1 FROM _records r CROSS JOIN _kinds k ON k.id = r.kind WHERE r.id > f.id << 24 AND r.id < (f.id + 1) << 24
                  AND (k.type IN ('dbpf', 'sims2pack', 'sims3pack')
                       OR r.key LIKE '%.package' OR r.key LIKE '%.ts4script' OR r.key LIKE '%.trayitem'
                       OR k.type = 'python.bytecode' AND f.format != 'zip' AND folder_game = 'sims4'))
            THEN 'is an archive, and the game loads no mod from one; unpack it, or take it out if you have'
        WHEN folder_game = 'sims4' AND format = 'zip' AND depth > 1 AND (ending = '.ts4script' OR ending = '.zip' AND EXISTS (
                SELECT 1 FROM _records WHERE id > f.id << 24 AND id < (f.id + 1) << 24 AND key LIKE '%.pyc'))
            THEN printf('is %d folders deep, and the game looks for scripts only one folder deep; move it up', depth)
        WHEN format = 'dbpf' AND id IN (SELECT id FROM _dbpf_mods) THEN coalesce((
                SELECT printf('is %d folders deep, and Resource.cfg reaches only %d; move it up', f.depth, max(p.depth))
                FROM _dbpf_patterns p WHERE p.root = f.root AND p.depth >= 0 AND f.inner || lower(f.name) GLOB p.pattern
                HAVING max(p.depth) < f.depth),
            'is in no place that Resource.cfg lists; move it to one that is'
                || iif(folder_game = 'sims3', ', such as the Packages folder', ''))
        WHEN folder_game != 'sims4' THEN NULL
        WHEN ending = '.pyc' AND instr(inner, '__pycache__/') = 0
            THEN 'is a part of a script mod that was unpacked; put the .ts4script or zip that it came from here in its place'
        WHEN ending IN ('.trayitem', '.blueprint', '.householdbinary', '.room', '.bpi', '.hhi', '.sgi', '.rmi')
            THEN 'is a part of a household, lot or room; move it to the Tray folder'
    END AS fault
    FROM others f
)
SELECT (SELECT id FROM _records WHERE id = judged.id << 24) AS record_id, (SELECT path FROM _files WHERE id = judged.id) AS path,
       folder || name AS address, name AS subject, name || ' ' || fault AS message
FROM judged WHERE fault IS NOT NULL
