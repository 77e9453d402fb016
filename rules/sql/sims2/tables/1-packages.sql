-- Every package, and the part that it plays. The rules and names of The Sims 2 all need this, so it is worked out once.

-- Records that were not read as they should be. What their facts say may be noise.
CREATE TABLE _sims2_damaged (record_id INTEGER PRIMARY KEY);
INSERT OR IGNORE INTO _sims2_damaged
SELECT f.record_id
FROM findings f CROSS JOIN records r ON r.id = f.record_id
WHERE f.severity != 'note' AND f.rule != 'trailing-bytes' AND (f.severity = 'error' OR r.status != 'complete');

CREATE TABLE _sims2_packages (
    id INTEGER PRIMARY KEY, -- of its record, or negative for a file that was reported as unreadable
    file_id INTEGER,
    archive_id INTEGER,     -- 0 for a file on disk
    address TEXT,
    folder TEXT,            -- with its closing / or #
    name TEXT COLLATE NOCASE,
    -- main, part (a sub-neighborhood), character, lot, a copy of one of those, mod, or other: what the game does not load
    role TEXT,
    home TEXT,              -- the folder in which its neighborhood's main package would be
    neighborhood INTEGER,
    title TEXT
);

INSERT INTO _sims2_packages (id, file_id, archive_id, address, folder, name, role)
WITH found AS (
    SELECT r.id, r.file_id, coalesce(r.parent_id, 0) AS archive_id, iif(r.parent_id IS NULL, f.folder, NULL) AS known_folder,
           iif(r.parent_id IS NULL, f.address, (SELECT address FROM records WHERE id = r.id)) AS address
    FROM _typed_records r CROSS JOIN _files f ON f.id = r.file_id WHERE r.type = 'dbpf'
    UNION ALL
    SELECT -min(id), NULL, NULL, NULL, address FROM findings
    WHERE (address LIKE '%.package' OR rule = 'in-cloud' AND address LIKE '%.package.icloud') AND type IS NOT 'dbpf' GROUP BY address
), placed AS (
    -- Trimming every character but the separators leaves the folder.
    SELECT *, coalesce(known_folder, rtrim(address, replace(replace(address, '/', ''), '#', ''))) AS folder FROM found LIMIT -1 OFFSET 0
), named AS (
    -- The stub .NAME.icloud stands for NAME.
    SELECT *, iif(id < 0 AND address LIKE '%.icloud',
                  substr(address, length(folder) + 2, length(address) - length(folder) - length('..icloud')),
                  substr(address, length(folder) + 1)) AS name
    FROM placed LIMIT -1 OFFSET 0
)
SELECT id, file_id, archive_id, address, folder, name, CASE
    WHEN name NOT LIKE '%.package' THEN 'other'
    WHEN name LIKE '%\_Neighborhood.package' ESCAPE '\' THEN 'main'
    WHEN name LIKE '%user%' AND lower(name) GLOB iif(folder LIKE '%characters/', '*', '????') || '_user[0-9]*' THEN 'character'
    WHEN name LIKE '%lot%' AND lower(name) GLOB iif(folder LIKE '%lots/', '*', '????') || '_lot[0-9]*' THEN 'lot'
    WHEN name LIKE '%thumbnails.package' THEN 'other'
    ELSE 'mod'
END FROM named;

-- needs: _sims2_packages

-- Sync tools and file managers name a copy by adding to the name, each in its own way and language.
CREATE TABLE _sims2_copies (id INTEGER PRIMARY KEY, original INTEGER);
INSERT OR IGNORE INTO _sims2_copies
WITH markers (marker) AS (
    VALUES ('_neighborhood'), ('_university'), ('_downtown'), ('_suburb'), ('_vacation'), ('_user'), ('_lot')
), saved AS MATERIALIZED (
    SELECT id, folder, lower(name) AS name FROM _sims2_packages
    WHERE name LIKE '%.package' AND folder IN (SELECT folder FROM _sims2_packages WHERE role IN ('main', 'character', 'lot'))
), split AS MATERIALIZED (
    SELECT id, folder, name, substr(name, 1, instr(name, marker) + length(marker) - 1) AS head,
           substr(name, instr(name, marker) + length(marker)) AS tail, marker != '_neighborhood' AS is_numbered
    FROM saved CROSS JOIN markers WHERE instr(name, marker) > 0
), restored AS MATERIALIZED (
    -- The name without what stands before its last space, as in "Copy of ", and without what follows its number.
    SELECT id, folder, name, substr(head, length(rtrim(head, replace(head, ' ', ''))) + 1)
        || iif(is_numbered, substr(tail, 1, length(tail) - length(ltrim(tail, '0123456789'))), '') || '.package' AS original
    FROM split
)
SELECT copy.id, saved.id FROM (SELECT * FROM restored WHERE name != original) copy
CROSS JOIN saved ON saved.folder = copy.folder AND saved.name = copy.original;
UPDATE _sims2_packages SET role = 'copy' WHERE id IN (SELECT id FROM _sims2_copies);

UPDATE _sims2_packages SET home = CASE
    WHEN role = 'character' AND folder LIKE '%characters/' THEN substr(folder, 1, length(folder) - length('characters/'))
    WHEN role = 'lot' AND folder LIKE '%lots/' THEN substr(folder, 1, length(folder) - length('lots/'))
    WHEN role = 'main' THEN folder
END WHERE role != 'mod';

-- A package's own word on what it is counts for more than its name.
UPDATE _sims2_packages AS p
SET role = iif(coalesce(kind.value, 1) = 1 AND (p.role = 'main' OR idno.status = 'complete'), 'main', 'part'), home = p.folder
FROM records idno LEFT JOIN facts kind ON kind.record_id = idno.id AND kind.name = 'kind'
WHERE idno.type = 'sims2.idno' AND p.id = idno.parent_id AND p.name LIKE '%.package' AND p.role != 'copy'
  AND (p.role != 'main' OR idno.id NOT IN _sims2_damaged);

CREATE TABLE _sims2_neighborhoods (
    id INTEGER PRIMARY KEY, -- that of its main package
    file_id INTEGER,
    folder TEXT,
    prefix TEXT COLLATE NOCASE,
    -- Whether absence proves anything: the main package's index is whole and it has sims; every package with lots was read.
    knows_sims INTEGER,
    knows_lots INTEGER
);

-- Of several main packages with one identity in one folder, the one with the shortest name counts.
INSERT INTO _sims2_neighborhoods (id, file_id, folder, prefix)
WITH identities AS MATERIALIZED (SELECT parent_id, min(name) AS name FROM records WHERE type = 'sims2.idno' GROUP BY parent_id)
SELECT id, file_id, folder, substr(name, 1, instr(name, '_')) FROM (
    SELECT p.*, row_number() OVER (PARTITION BY p.folder, coalesce(i.name, p.name) ORDER BY length(p.name), p.name, p.address) AS place
    FROM _sims2_packages p LEFT JOIN identities i ON i.parent_id = p.id
    WHERE p.role = 'main' AND p.id > 0
) WHERE place = 1;
CREATE INDEX _sims2_neighborhoods_by_folder ON _sims2_neighborhoods (folder, prefix);

-- In a neighborhood's folder, an unreadable package may be a part of it; in Characters, any package is a character file.
UPDATE _sims2_packages AS p SET
    role = CASE WHEN p.folder != h.folder THEN 'character' ELSE 'part' END,
    home = h.folder
FROM _sims2_neighborhoods h
WHERE p.role = 'mod'
  AND h.folder = iif(p.folder LIKE '%characters/', substr(p.folder, 1, length(p.folder) - length('characters/')), p.folder)
  AND (p.folder != h.folder OR substr(p.name, 1, instr(p.name, '_')) = h.prefix);

UPDATE _sims2_packages AS p SET neighborhood = CASE
    WHEN role = 'main' THEN (SELECT h.id FROM _sims2_neighborhoods h WHERE h.id = p.id)
    ELSE coalesce(
        (SELECT min(h.id) FROM _sims2_neighborhoods h WHERE h.folder = p.home AND h.prefix = substr(p.name, 1, instr(p.name, '_'))),
        (SELECT h.id FROM _sims2_neighborhoods h WHERE h.folder = p.home ORDER BY h.prefix LIMIT 1))
END WHERE home IS NOT NULL;
CREATE INDEX _sims2_packages_by_neighborhood ON _sims2_packages (neighborhood, role) WHERE neighborhood IS NOT NULL;

-- Files of a save that hold nothing, or something else, with the milder finding that says so, if there is one.
-- Nothing else is held against them.
CREATE TABLE _sims2_lost_files (package INTEGER PRIMARY KEY, finding_id INTEGER);
INSERT OR IGNORE INTO _sims2_lost_files
WITH saved AS MATERIALIZED (
    SELECT id, address, name, role, neighborhood FROM _sims2_packages WHERE role IN ('main', 'part', 'character', 'lot')
)
SELECT p.id, n.id FROM findings n JOIN saved p USING (address) WHERE n.rule = 'wrong-content' AND n.severity != 'error'
UNION ALL
SELECT p.id, NULL FROM saved p CROSS JOIN facts entries ON entries.record_id = p.id AND entries.name = 'entries'
WHERE p.id NOT IN _sims2_damaged AND CASE
    WHEN entries.value = 0 THEN TRUE
    WHEN p.neighborhood IS NULL THEN FALSE
    WHEN p.role = 'lot' THEN p.id NOT IN (SELECT parent_id FROM _typed_records WHERE type IN ('sims2.lotd', 'sims2.wrld'))
    WHEN p.role = 'part' AND rtrim(replace(lower(substr(p.name, instr(p.name, '_') + 1)), '.package', ''), '0123456789')
                             IN ('university', 'downtown', 'suburb', 'vacation')
        THEN p.id NOT IN (SELECT parent_id FROM _typed_records WHERE type IN ('sims2.idno', 'sims2.nhtg'))
END;
INSERT OR IGNORE INTO _sims2_damaged SELECT package FROM _sims2_lost_files WHERE package > 0;
