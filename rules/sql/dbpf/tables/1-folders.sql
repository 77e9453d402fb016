-- The Mods folders of The Sims 3 and 4 and the Plugins folders of SimCity 4, and the files on disk in each.

-- The scan's base may be such a folder, or lie in one.
CREATE TABLE _dbpf_base AS
SELECT path, '/' || substr(path, length(rtrim(rtrim(path, '/'), replace(path, '/', ''))) + 1) AS last_step
FROM (SELECT lower(rtrim(replace(base, '\', '/'), '/')) || '/' AS path FROM scans ORDER BY id DESC LIMIT 1);

CREATE TABLE _dbpf_files (
    id INTEGER PRIMARY KEY,
    folder TEXT,  -- with its closing /
    name TEXT,
    format TEXT,
    game TEXT
);
INSERT INTO _dbpf_files
WITH placed AS NOT MATERIALIZED (
    SELECT f.id, f.address, f.format, f.folder, CASE
        WHEN format = 'dbpf' THEN (SELECT value FROM _facts WHERE record_id = f.id << 24 AND name = 'game')
        WHEN address LIKE '%.ts4script' THEN 'sims4'
    END AS game
    FROM _dbpf_base base CROSS JOIN _files f
    WHERE base.path LIKE '%mods%' OR base.path LIKE '%plugins%' OR f.folder LIKE '%mods%' OR f.folder LIKE '%plugins/%'
), any_sign AS (
    -- Players of The Sims 2 name folders Mods too. Without a file or a folder of another game, there is nothing to do.
    SELECT 1 FROM _dbpf_base WHERE path LIKE '%sims 3/%' OR path LIKE '%sim% 4/%'
    UNION ALL
    SELECT 1 FROM placed WHERE game != 'sims2' OR folder LIKE '%sims 3/%' OR folder LIKE '%sim% 4/%' LIMIT 1
)
SELECT id, folder, substr(address, length(folder) + 1), format, game
FROM any_sign CROSS JOIN placed WHERE substr(address, length(folder) + 1, 2) != '._';

-- needs: _dbpf_files

CREATE TABLE _dbpf_folders (
    folder TEXT PRIMARY KEY,
    root TEXT,   -- the Mods or Plugins folder around it, with its closing /; '' if that is the base or above it
    above TEXT,  -- the steps from the root down to the base
    inner TEXT,  -- the steps from the root down to the folder, in lower case
    depth INTEGER,
    game TEXT
) WITHOUT ROWID;
INSERT INTO _dbpf_folders
WITH RECURSIVE counted AS MATERIALIZED (
    SELECT folder, base.path || lower(folder) AS path, length(base.path) AS base, base.last_step || lower(folder) AS seen,
           total(game = 'sims2') AS sims2, total(game = 'sims3') AS sims3, total(game = 'sims4') AS sims4, total(game = 'sc4') AS sc4
    FROM _dbpf_files CROSS JOIN _dbpf_base base GROUP BY folder
), listed AS MATERIALIZED (
    -- A copy such as "Mods - old" is known by its Resource.cfg. The game's own folders have such files too.
    SELECT DISTINCT path
    FROM (SELECT base.path || lower(folder) AS path FROM _dbpf_files CROSS JOIN _dbpf_base base WHERE format = 'resource-cfg')
    WHERE substr(path, length(rtrim(rtrim(path, '/'), replace(path, '/', '')))) LIKE '%mods%'
), upwards (folder, path) AS (
    SELECT folder, path FROM counted WHERE EXISTS (SELECT 1 FROM listed)
    UNION ALL
    SELECT folder, rtrim(rtrim(path, '/'), replace(path, '/', '')) FROM upwards WHERE rtrim(path, '/') LIKE '%/%'
), under_list AS MATERIALIZED (
    SELECT folder, min(length(path)) AS root_end FROM upwards WHERE path IN listed GROUP BY folder
), candidates AS MATERIALIZED (
    -- Above the base, only a folder that stands in one with the game's name counts.
    SELECT c.*, TRUE AS is_mods, coalesce(
        nullif(instr(path, 'sims 4/mods/'), 0) + length('sims 4/mods'), nullif(instr(path, 'sims 3/mods/'), 0) + length('sims 3/mods'),
        under_list.root_end, nullif(instr(seen, '/mods/'), 0) + length('/mods') + length(path) - length(seen)) AS root_end
    FROM counted c LEFT JOIN under_list USING (folder)
    UNION ALL
    SELECT *, FALSE, coalesce(nullif(instr(path, 'simcity 4/plugins/'), 0) + length('simcity 4/plugins'),
                              nullif(instr(seen, '/plugins/'), 0) + length('/plugins') + length(path) - length(seen))
    FROM counted
), judged AS (
    -- The folder's name tells the game, or else most of its packages do.
    SELECT folder, path, base, root_end, CASE
        WHEN NOT is_mods THEN iif(total(sc4) OVER root > 0 OR substr(path, 1, root_end) LIKE '%simcity 4/plugins/', 'sc4', NULL)
        WHEN substr(path, 1, root_end) LIKE '%sims 4/mods/' THEN 'sims4'
        WHEN substr(path, 1, root_end) LIKE '%sims 3/mods/' THEN 'sims3'
        WHEN substr(path, 1, root_end) LIKE '%sims 2%/downloads/%' THEN NULL
        WHEN total(sims4) OVER root >= max(1, total(sims3) OVER root, total(sims2) OVER root, total(sc4) OVER root) THEN 'sims4'
        WHEN total(sims3) OVER root >= max(1, total(sims2) OVER root, total(sc4) OVER root) THEN 'sims3'
    END AS game
    FROM candidates WHERE root_end IS NOT NULL
    WINDOW root AS (PARTITION BY is_mods, max(base, root_end), substr(folder, 1, root_end - base))
), chosen AS (
    SELECT folder, base, game, min(root_end) AS root_end, substr(path, root_end + 1) AS inner
    FROM judged WHERE game IS NOT NULL GROUP BY folder
)
SELECT folder, substr(folder, 1, max(0, root_end - base)), substr(inner, 1, max(0, base - root_end)), inner,
       length(inner) - length(replace(inner, '/', '')), game
FROM chosen;

CREATE TABLE _dbpf_roots (
    root TEXT PRIMARY KEY, game TEXT,
    is_whole INTEGER, -- false if the scan began inside it
    list_id INTEGER   -- the record of its Resource.cfg
) WITHOUT ROWID;
INSERT INTO _dbpf_roots SELECT root, min(game), max(above) = '', NULL FROM _dbpf_folders GROUP BY root;
UPDATE _dbpf_roots SET list_id = f.id << 24 FROM (SELECT id, folder FROM _dbpf_files WHERE format = 'resource-cfg' LIMIT -1) f
WHERE f.folder = root AND is_whole AND game != 'sc4';
