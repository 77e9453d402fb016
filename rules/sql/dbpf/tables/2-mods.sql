-- The packages and scripts that each folder's game loads, and the files that it cannot.

-- needs: _dbpf_roots

CREATE TABLE _dbpf_patterns AS
SELECT root, value ->> 'glob' AS pattern, value ->> 'depth' AS depth, value ->> 'priority' AS priority
FROM _dbpf_roots CROSS JOIN _facts ON record_id = list_id AND name = 'loads';
-- Without its Resource.cfg, The Sims 4 writes one that reaches five folders deep. Other folders are given the benefit of the doubt.
INSERT INTO _dbpf_patterns
SELECT r.root, '*.package', depth.value, 500 FROM _dbpf_roots r CROSS JOIN json_each('[0, 1, 2, 3, 4, 5]') depth
WHERE list_id IS NULL AND game = 'sims4' AND is_whole
UNION ALL
SELECT root, '*.package', -1, 500 FROM _dbpf_roots WHERE list_id IS NULL AND (game = 'sims3' OR game = 'sims4' AND NOT is_whole)
UNION ALL
SELECT root, 'overrides/*.package', -1, 1000 FROM _dbpf_roots WHERE list_id IS NULL AND game = 'sims3';
CREATE INDEX _dbpf_patterns_by_root ON _dbpf_patterns (root, depth);

-- The Sims 3 keeps copies of what its launcher installed in DCBackup, and loads none.
CREATE VIEW _dbpf_placed AS
SELECT f.*, place.root, place.inner, place.depth, place.game AS folder_game
FROM _dbpf_files f CROSS JOIN _dbpf_folders place USING (folder) WHERE instr('/' || place.inner, '/dcbackup/') = 0;

CREATE TABLE _dbpf_mods (
    id INTEGER PRIMARY KEY, -- of its file
    root TEXT,
    priority INTEGER,       -- NULL if the game does not find it
    copy_of INTEGER         -- the identical file that wins, which stands for this one in clashes
);
INSERT INTO _dbpf_mods (id, root, priority)
SELECT id, root, CASE
    WHEN folder_game = 'sc4' THEN 0
    WHEN format = 'zip' THEN iif(depth <= 1, 0, NULL)
    ELSE (SELECT max(p.priority) FROM _dbpf_patterns p
          WHERE p.root = f.root AND p.depth IN (f.depth, -1) AND f.inner || lower(f.name) GLOB p.pattern)
END
FROM _dbpf_placed f
WHERE coalesce(game, folder_game) = folder_game AND CASE
    WHEN format = 'zip' THEN folder_game = 'sims4' AND name LIKE '%.ts4script'
    WHEN format IS NOT 'dbpf' THEN FALSE
    WHEN folder_game = 'sc4' THEN name LIKE '%.dat' OR lower(name) GLOB '*.sc4[dlm][eo]*[ctl]' OR instr(name, '.') = 0
    ELSE name LIKE '%.package'
END;

-- The winner comes first in the order priority DESC, first_wins, last_wins DESC.
-- The Sims 3 and 4 use what they load first, going through files and
-- folders by name. SimCity 4 uses what it loads last: each folder's files before its subfolders, and every .dat after all others.
CREATE VIEW _dbpf_load_order AS
SELECT m.*, f.folder || f.name AS address, f.name, roots.game,
       iif(roots.game = 'sc4', NULL, upper(replace(f.folder, '/', char(1)) || f.name)) AS first_wins,
       (f.name LIKE '%.dat') || upper(replace(f.folder, '/', char(2)) || char(1) || f.name) || f.folder || f.name AS last_wins
FROM _dbpf_mods m CROSS JOIN _dbpf_files f ON f.id = m.id CROSS JOIN _dbpf_roots roots ON roots.root = m.root;

-- A large package is not read whole and has no hash. If another has its size, its entries stand in.
WITH whole AS NOT MATERIALIZED (
    SELECT m.id, m.root, r.size, r.hash FROM _dbpf_mods m CROSS JOIN _records r ON r.id = m.id << 24 WHERE m.priority IS NOT NULL
), large AS MATERIALIZED (
    SELECT id, root FROM (SELECT *, count(*) OVER (PARTITION BY root, size) AS alike FROM whole WHERE hash IS NULL) WHERE alike > 1
), contents (id, root, content) AS (
    SELECT id, root, hash FROM whole WHERE hash IS NOT NULL
    UNION ALL
    SELECT id, root, (
        SELECT group_concat(r.key || iif(r.hash IS NULL, r.id, hex(r.hash)) ORDER BY r.key) FROM _records r
        WHERE r.id > large.id << 24 AND r.id < (large.id + 1) << 24)
    FROM large
), twins AS (
    SELECT o.id, first_value(o.id) OVER (PARTITION BY same.first ORDER BY o.priority DESC, o.first_wins, o.last_wins DESC) AS winner
    FROM (SELECT min(id) AS first, json_group_array(id) AS ids FROM contents WHERE content IS NOT NULL
          GROUP BY content, root HAVING count(*) > 1) same
    CROSS JOIN json_each(same.ids) each CROSS JOIN _dbpf_load_order o ON o.id = each.value
)
UPDATE _dbpf_mods AS m SET copy_of = twins.winner FROM twins WHERE m.id = twins.id AND twins.id != twins.winner;
