-- rule: sims2.misplaced-download
-- severity: warning
-- needs: _sims2_downloads
-- The files in a Downloads folder that the game cannot load.
WITH others AS MATERIALIZED (
    SELECT r.id, r.file_id, r.path, r.type, r.version, d.shelf, d.in_game_folder, d.mods,
           substr(r.path, length(rtrim(r.path, replace(r.path, '/', ''))) + 1) AS name
    FROM (SELECT 1 FROM _sims2_downloads LIMIT 1) CROSS JOIN _files f CROSS JOIN _collections c ON c.id = f.collection_id
    CROSS JOIN _sims2_downloads d ON d.folder = ltrim(c.address || '/', '/')
    CROSS JOIN records r ON r.id = f.id << 24
    WHERE c.kind = 'downloads'
      AND (f.format IN ('zip', 'rar', '7z', 'sims2pack', 'sims3pack')
           OR f.format = 'dbpf' AND f.id << 24 NOT IN (SELECT id FROM _sims2_mods))
), foreign_files AS MATERIALIZED (
    -- The guess between this game and SimCity 4 is not sure enough to doubt a file named .package.
    SELECT *, count(*) OVER (PARTITION BY shelf) AS others FROM (
        SELECT *, (SELECT value FROM facts WHERE record_id = o.id AND name = 'game') AS game FROM others o WHERE id NOT IN _sims2_damaged
    ) WHERE type = 'sims3pack' OR name LIKE '%.ts4script'
       OR type = 'dbpf' AND iif(name LIKE '%.package', version NOT LIKE '1.%', game = 'sc4')
), packed AS MATERIALIZED (
    SELECT o.id AS archive, o.shelf, lower(p.name) AS name, r.hash
    FROM others o CROSS JOIN _sims2_packages p ON p.id > o.id AND p.id < (o.file_id + 1) << 24 CROSS JOIN records r ON r.id = p.id
    CROSS JOIN facts game ON game.record_id = p.id AND game.name = 'game' WHERE game.value = 'sims2'
), installed AS MATERIALIZED (
    SELECT f.game_shelf AS shelf, lower(p.name) AS name, r.hash
    FROM (SELECT 1 FROM packed LIMIT 1) CROSS JOIN _sims2_packages p CROSS JOIN _sims2_folders f USING (folder)
    CROSS JOIN records r ON r.id = p.id WHERE p.archive_id = 0 AND f.game_shelf IS NOT NULL
), never_installed AS MATERIALIZED (
    SELECT archive FROM packed GROUP BY archive
    HAVING NOT max(shelf || ' ' || name IN (SELECT shelf || ' ' || name FROM installed)
                   OR hash IS NOT NULL AND shelf || ' ' || hash IN (SELECT shelf || ' ' || hash FROM installed WHERE hash IS NOT NULL))
)
SELECT id AS record_id, name AS subject, printf('%s is for %s, so The Sims 2 cannot load it; move it to that game''s folder', name, CASE
    WHEN game = 'sims3' OR type = 'sims3pack' THEN 'The Sims 3' WHEN game = 'sims4' OR name LIKE '%.ts4script' THEN 'The Sims 4'
    WHEN game = 'sc4' THEN 'SimCity 4' ELSE 'another game' END) AS message
-- A folder in which most files are for other games is a browser's.
FROM foreign_files WHERE in_game_folder OR mods >= others
UNION ALL
SELECT id, name, CASE
    WHEN type = 'sims2pack' AND name LIKE '%.package'
        THEN printf('%s is a Sims2Pack under the wrong name; change its ending to .Sims2Pack and open it to install it', name)
    WHEN name LIKE '%.package'
        THEN printf('%s is a %s archive under the wrong name; change its ending to .%s and unpack it', name, type, type)
    WHEN type = 'sims2pack' THEN printf('%s was never installed; open it to install it, and then take it out of Downloads', name)
    ELSE printf('%s was never unpacked, and the game reads no archive; unpack it, and then take it out of Downloads', name)
END
FROM others WHERE type NOT IN ('dbpf', 'sims3pack') AND (name LIKE '%.package' OR id IN never_installed)
