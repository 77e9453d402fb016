-- What each neighborhood holds. Sims and families are those of the main package alone: sub-neighborhoods keep
-- unused copies from their templates.

-- needs: _sims2_neighborhoods

CREATE TABLE _sims2_entries (
    type TEXT, neighborhood INTEGER, instance INTEGER, record_id INTEGER,
    PRIMARY KEY (type, neighborhood, instance)
) WITHOUT ROWID;
INSERT OR IGNORE INTO _sims2_entries
SELECT r.type, r.parent_id, ('0x' || substr(r.key, 19, 8)) ->> '$', r.id
FROM (SELECT DISTINCT file_id FROM _sims2_neighborhoods) f
CROSS JOIN _typed_records r ON r.id > f.file_id << 24 AND r.id < (f.file_id + 1) << 24
WHERE +r.type GLOB 'sims2.*' AND +r.parent_id IN (SELECT id FROM _sims2_neighborhoods);

-- The facts of the main packages' undamaged records.
CREATE VIEW _sims2_links AS
SELECT e.*, f.name, f.value
FROM _sims2_entries e CROSS JOIN facts f ON f.record_id = e.record_id
WHERE e.record_id NOT IN _sims2_damaged;

CREATE TABLE _sims2_character_files (package INTEGER PRIMARY KEY, neighborhood INTEGER, file INTEGER);
INSERT INTO _sims2_character_files
SELECT id, neighborhood,
       iif(lower(name) GLOB '*_user[0-9]*', CAST(substr(name, instr(lower(name), '_user') + length('_user')) AS INTEGER), NULL)
FROM _sims2_packages WHERE role = 'character' AND neighborhood IS NOT NULL;

-- Sims that share a name are told apart by their file.
CREATE TABLE _sims2_characters (
    neighborhood INTEGER, guid INTEGER, name TEXT, package INTEGER, file INTEGER,
    PRIMARY KEY (neighborhood, guid)
) WITHOUT ROWID;
INSERT OR IGNORE INTO _sims2_characters
SELECT p.neighborhood, o.guid, coalesce(o.name, 'Nameless sim')
    || iif(o.name IS NULL OR count(*) OVER namesakes > 1 AND min(o.guid) OVER namesakes != max(o.guid) OVER namesakes,
           ' (' || substr(p.name, 1, length(p.name) - length('.package')) || ')', ''), p.id, f.file
FROM _sims2_objects o CROSS JOIN _sims2_character_files f USING (package) CROSS JOIN _sims2_packages p ON p.id = o.package
WINDOW namesakes AS (PARTITION BY p.neighborhood, o.name)
ORDER BY p.address;

-- The Grim Reaper and the others whose character files are part of the game. The list is HoodChecker's.
CREATE TABLE _sims2_built_in (guid INTEGER PRIMARY KEY);
INSERT INTO _sims2_built_in VALUES
    (0x0F67E576), (0x0F83C946), (0x13269F2D), (0x2C996F9C), (0x2D7EB2DC), (0x2E17B9FC), (0x31946C3B), (0x341FB0E2),
    (0x4D9530C6), (0x50596292), (0x51BFB2CD), (0x7040237A), (0x71B85E0D), (0x724CD298), (0x7250E297), (0x745B11D1),
    (0x84EC24A8), (0xB38590EB), (0xD55EF625), (0xF036D5C3), (0xF03AE97B), (0xF51A5E5B);

CREATE TABLE _sims2_families (
    neighborhood INTEGER, number INTEGER, record_id INTEGER, name TEXT,
    PRIMARY KEY (neighborhood, number)
) WITHOUT ROWID;
INSERT INTO _sims2_families
SELECT e.neighborhood, e.instance, e.record_id, coalesce(
    (SELECT value || ' household' FROM _sims2_links
     WHERE type = 'sims2.str' AND neighborhood = e.neighborhood AND instance = e.instance AND name = 'title'),
    printf('household 0x%04X', e.instance))
FROM _sims2_entries e WHERE e.type = 'sims2.fami';

CREATE TABLE _sims2_sims (
    neighborhood INTEGER, number INTEGER, record_id INTEGER,
    guid INTEGER, family INTEGER, -- NULL if the description could not be read
    has_file INTEGER, name TEXT,
    file INTEGER,                 -- the number in its character file's name
    PRIMARY KEY (neighborhood, number)
) WITHOUT ROWID;
INSERT OR IGNORE INTO _sims2_sims
SELECT e.neighborhood, e.instance & 0xFFFF, e.record_id, guid.value,
       (SELECT value FROM facts WHERE record_id = e.record_id AND name = 'family'),
       c.name IS NOT NULL OR guid.value IN _sims2_built_in,
       coalesce(c.name, printf(iif(guid.value IN _sims2_built_in, 'Built-in character 0x%04X', 'Sim 0x%04X'), e.instance)), c.file
FROM _sims2_entries e
LEFT JOIN facts guid ON guid.record_id = e.record_id AND guid.name = 'guid'
LEFT JOIN _sims2_characters c ON c.neighborhood = e.neighborhood AND c.guid = guid.value
WHERE e.type = 'sims2.sdsc';
CREATE INDEX _sims2_sims_by_guid ON _sims2_sims (neighborhood, guid);

CREATE TABLE _sims2_lots (
    neighborhood INTEGER, number INTEGER, record_id INTEGER, package INTEGER, kind INTEGER, name TEXT,
    PRIMARY KEY (neighborhood, number)
) WITHOUT ROWID;
INSERT OR IGNORE INTO _sims2_lots
SELECT neighborhood, number, id, package, (SELECT value FROM facts WHERE record_id = listing.id AND name = 'kind'),
       coalesce((SELECT value FROM facts WHERE record_id = listing.id AND name = 'title'), 'Lot ' || number)
FROM (
    SELECT p.neighborhood, ('0x' || substr(r.key, 19, 8)) ->> '$' AS number, r.id, p.id AS package, p.name
    FROM records r CROSS JOIN _sims2_packages p ON p.id = r.parent_id
    WHERE r.type = 'sims2.ltxt' AND p.neighborhood IS NOT NULL AND p.role IN ('main', 'part')
) listing ORDER BY length(name), name;

CREATE TABLE _sims2_lot_files (
    neighborhood INTEGER, number INTEGER, package INTEGER,
    PRIMARY KEY (neighborhood, number)
) WITHOUT ROWID;
INSERT OR IGNORE INTO _sims2_lot_files
SELECT neighborhood, CAST(substr(name, instr(lower(name), '_lot') + length('_lot')) AS INTEGER) AS number, id
FROM _sims2_packages
WHERE neighborhood IS NOT NULL AND role = 'lot' AND name LIKE '%lot' || number || '.package' ORDER BY address;

-- A lot goes by the name that the neighborhood shows.
UPDATE _sims2_packages AS p SET title = l.name
FROM _sims2_lot_files f CROSS JOIN _sims2_lots l USING (neighborhood, number)
WHERE p.id = f.package;

UPDATE _sims2_neighborhoods AS h SET
    knows_sims = h.id NOT IN _sims2_damaged AND EXISTS (SELECT 1 FROM _sims2_sims WHERE neighborhood = h.id),
    knows_lots = NOT EXISTS (
        SELECT 1 FROM _sims2_packages WHERE neighborhood = h.id AND role IN ('main', 'part') AND (id < 0 OR id IN _sims2_damaged));

-- Character files that were reported as damaged and do not say whose they are.
CREATE TABLE _sims2_unread_characters AS
SELECT neighborhood, id AS package FROM _sims2_packages
WHERE neighborhood IS NOT NULL AND role = 'character' AND id NOT IN (SELECT package FROM _sims2_objects)
  AND (id < 0 OR id IN _sims2_damaged OR id IN (
      SELECT r.parent_id FROM _sims2_damaged d CROSS JOIN records r ON r.id = d.record_id WHERE r.parent_id IS NOT NULL));

-- Sims without a character file have no name, so their household and a relative stand in.
UPDATE _sims2_sims AS s SET name = s.name || coalesce((
    SELECT ' of the ' || name FROM _sims2_families
    -- Household 0 and those from 0x7FDF up are the game's own pools.
    WHERE neighborhood = s.neighborhood AND number = s.family AND number BETWEEN 1 AND 0x7FDE), '')
WHERE NOT has_file;

CREATE TABLE _sims2_ties AS
SELECT neighborhood, record_id, value ->> 'sim' AS sim, value ->> 'other' AS other,
       value ->> 'field' AS field, value ->> 'offset' AS offset,
       coalesce('["first parent", "second parent", "spouse", "sibling", "child"]' ->> (value ->> 'kind'), 'relative') AS kind
FROM _sims2_links WHERE type = 'sims2.famt' AND name = 'tie';
CREATE INDEX _sims2_ties_by_sim ON _sims2_ties (neighborhood, sim);

-- The tokens that name a sim or a lot, with the name of whoever holds them.
CREATE TABLE _sims2_tokens AS
SELECT neighborhood, record_id, value ->> 'token' AS token, value ->> 'sim' AS sim, value ->> 'lot' AS lot,
       value ->> 'neighborhood' AS part, value ->> 'field' AS field, value ->> 'offset' AS offset,
       CASE value ->> 'holder'
           WHEN 'sim' THEN (SELECT name FROM _sims2_sims WHERE neighborhood = l.neighborhood AND number = value ->> 'number')
           WHEN 'family' THEN (SELECT name FROM _sims2_families WHERE neighborhood = l.neighborhood AND number = value ->> 'number')
           WHEN 'lot' THEN (SELECT name FROM _sims2_lots WHERE neighborhood = l.neighborhood AND number = value ->> 'number')
           ELSE 'The neighborhood'
       END AS holder
FROM _sims2_links l WHERE type = 'sims2.ngbh' AND name IN ('token_sim', 'token_lot');

CREATE TABLE _sims2_memories AS
SELECT l.neighborhood, l.record_id, keeper.number AS sim, keeper.name, value ->> 'owner' AS owner,
       value ->> 'subject_guid' AS subject_guid, value ->> 'subject_sim' AS subject_sim,
       value ->> 'field' AS field, value ->> 'offset' AS offset
FROM _sims2_links l CROSS JOIN _sims2_sims keeper ON keeper.neighborhood = l.neighborhood AND keeper.number = value ->> 'sim'
WHERE l.type = 'sims2.ngbh' AND l.name = 'memory';

-- If one character file is unreadable and one sim has none, it is that sim's.
UPDATE _sims2_packages AS p SET title = lacking.name
FROM (SELECT neighborhood, package FROM _sims2_unread_characters GROUP BY neighborhood HAVING count(*) = 1) unread
JOIN (SELECT neighborhood, name FROM _sims2_sims WHERE NOT has_file GROUP BY neighborhood HAVING count(*) = 1) lacking USING (neighborhood)
WHERE p.id = unread.package;
