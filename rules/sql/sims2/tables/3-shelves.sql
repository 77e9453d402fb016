-- Which packages are loaded together. A shelf is the Downloads and SavedSims of one game folder, or else all the rest of
-- one archive, or of the disk. Folders are addresses with their closing / or #; '' is the base, and '../' the folder above it.

-- needs: _sims2_packages

-- Each folder that has a package in it or below it, with each folder above it and itself.
CREATE TABLE _sims2_ancestors (folder TEXT, above TEXT, PRIMARY KEY (folder, above)) WITHOUT ROWID;
INSERT OR IGNORE INTO _sims2_ancestors
WITH RECURSIVE steps (folder, above) AS (
    SELECT DISTINCT folder, folder FROM _sims2_packages
    UNION ALL
    SELECT folder, iif(above = '', '../', rtrim(substr(above, 1, length(above) - 1), replace(replace(above, '/', ''), '#', '')))
    FROM steps WHERE above != '../'
)
SELECT * FROM steps;

-- Every folder named Downloads or SavedSims. A browser has a Downloads too, and so may an unpacked mod.
CREATE TABLE _sims2_content_folders (
    folder TEXT PRIMARY KEY, parent TEXT, is_downloads INTEGER,
    in_game_folder INTEGER -- its parent is named after the game, or has neighborhoods
) WITHOUT ROWID;
INSERT INTO _sims2_content_folders
WITH known AS MATERIALIZED (
    SELECT above AS folder, lower('/' || rtrim(replace(base, '\', '/'), '/') || '/' || replace(above, '#', '/')) AS path
    FROM (SELECT DISTINCT above FROM _sims2_ancestors WHERE above != '../') CROSS JOIN (SELECT base FROM scans ORDER BY id DESC LIMIT 1)
), content AS MATERIALIZED (
    -- The two names are equally long.
    SELECT folder, iif(folder = '', '../', substr(folder, 1, length(folder) - length('downloads/'))) AS parent,
           path LIKE '%/downloads/' AS is_downloads, substr(path, 1, length(path) - length('/downloads/')) AS parent_path
    FROM known WHERE (path LIKE '%/downloads/' OR path LIKE '%/savedsims/') AND folder NOT LIKE '%#'
), named AS (
    SELECT *, replace(replace(substr(parent_path, length(rtrim(parent_path, replace(parent_path, '/', ''))) + 1), ' ', ''), '™', '')
        AS game
    FROM content
)
SELECT folder, parent, is_downloads,
       game LIKE '%sims2%' OR lower(parent) || 'neighborhoods/' IN (SELECT lower(folder) FROM known WHERE folder LIKE '%neighborhoods/')
FROM named WHERE game NOT GLOB '*sims[34]*';

CREATE TABLE _sims2_folders (
    folder TEXT PRIMARY KEY,
    content_folder TEXT, -- the Downloads or SavedSims that it lies in, within its own archive
    game_folder TEXT,    -- the parent of that, or else of the nearest Downloads or SavedSims beside a folder above it
    is_install INTEGER,
    shelf INTEGER,
    game_shelf INTEGER
) WITHOUT ROWID;
INSERT INTO _sims2_folders (folder, is_install)
SELECT DISTINCT folder, folder LIKE '%TSData/%'
    OR (SELECT replace(base, '\', '/') || '/' FROM scans ORDER BY id DESC LIMIT 1) LIKE '%/TSData/%'
FROM _sims2_ancestors;

-- Of nested ones, the game loads the outermost in its own folder. Without a game folder, the inner ones are taken for backups.
UPDATE _sims2_folders AS f SET content_folder = chosen.content_folder, game_folder = chosen.parent
FROM (
    SELECT a.folder, c.folder AS content_folder, c.parent, row_number() OVER (
        PARTITION BY a.folder ORDER BY c.in_game_folder DESC, c.is_downloads DESC, iif(c.in_game_folder, 1, -1) * length(c.folder)
    ) AS place
    FROM _sims2_ancestors a CROSS JOIN _sims2_content_folders c ON c.folder = a.above
    WHERE instr(substr(a.folder, length(c.folder) + 1), '#') = 0
) chosen WHERE chosen.place = 1 AND f.folder = chosen.folder;

UPDATE _sims2_folders AS f SET game_folder = nearest.above
FROM (
    SELECT folder, above, max(iif(above = '../', -1, length(above))) FROM _sims2_ancestors
    WHERE above IN (SELECT game_folder FROM _sims2_folders UNION SELECT parent FROM _sims2_content_folders WHERE in_game_folder)
    GROUP BY folder
) nearest WHERE f.game_folder IS NULL AND f.folder = nearest.folder;

CREATE TABLE _sims2_shelves (
    id INTEGER PRIMARY KEY,
    game_folder TEXT UNIQUE,
    container TEXT UNIQUE, -- if it is no game folder's: the archive, or '' for the disk
    on_disk INTEGER,
    is_whole INTEGER       -- all of its Downloads was scanned, so what is not on it is missing
);
INSERT INTO _sims2_shelves (game_folder, on_disk)
SELECT DISTINCT game_folder, instr(game_folder, '#') = 0 FROM _sims2_folders WHERE game_folder IS NOT NULL;
INSERT INTO _sims2_shelves (container, on_disk)
SELECT DISTINCT rtrim(folder, replace(folder, '#', '')), instr(folder, '#') = 0 FROM _sims2_folders WHERE content_folder IS NULL;

UPDATE _sims2_folders AS f SET game_shelf = (SELECT id FROM _sims2_shelves WHERE game_folder = f.game_folder)
WHERE game_folder IS NOT NULL;
UPDATE _sims2_folders AS f SET shelf = iif(content_folder IS NOT NULL, game_shelf,
    (SELECT id FROM _sims2_shelves WHERE container = rtrim(f.folder, replace(f.folder, '#', ''))));

-- The folders that were scanned with all that is in them.
CREATE TABLE _sims2_whole_folders (folder TEXT PRIMARY KEY) WITHOUT ROWID;
INSERT OR IGNORE INTO _sims2_whole_folders
WITH given AS MATERIALIZED (
    SELECT iif(value = '.', '', replace(replace(value, '%', '%25'), '#', '%23') || '/') AS folder
    FROM json_each('[' || replace(json_quote((SELECT replace(paths, '\', '/') FROM _scans ORDER BY id DESC LIMIT 1)), '\n', '","') || ']')
)
SELECT below.above FROM _sims2_ancestors top CROSS JOIN _sims2_ancestors below USING (folder)
WHERE top.above IN given AND length(below.above) >= length(top.above) AND below.above != '../'
UNION ALL
SELECT above FROM _sims2_ancestors WHERE instr(above, '#') > 0;

-- What a file that is still in the cloud holds is not known.
UPDATE _sims2_shelves SET is_whole = id IN (
    SELECT f.shelf FROM _sims2_folders f CROSS JOIN _sims2_content_folders c ON c.folder = f.content_folder
    WHERE c.is_downloads AND c.folder IN _sims2_whole_folders
    EXCEPT
    SELECT f.shelf FROM _sims2_packages p CROSS JOIN _sims2_folders f USING (folder)
    WHERE p.id < 0 AND p.address IN (SELECT address FROM _findings WHERE rule IN ('in-cloud', 'unreadable')));
