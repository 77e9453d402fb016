-- The reference graph. Decoders have settled what lies within one package; this looks for the rest in the others.

-- A standing is f (found in its own package), b (broken: should be there), c (custom), g (the game's) or u (unknown).
CREATE VIEW _sims2_stated (record_id, package, key, name, standing) AS
SELECT r.id, r.parent_id, each.key, nullif(substr(each.value, 2), ''), substr(each.value, 1, 1)
FROM _facts f CROSS JOIN _records r ON r.id = f.record_id CROSS JOIN json_each(f.value) each
WHERE f.name = 'references' AND +r.kind IN (SELECT id FROM _kinds WHERE type LIKE 'sims2.%')
UNION ALL
-- Nothing tells whose a GUID is.
SELECT r.id, r.parent_id, printf('object 0x%08X', f.value), NULL, 'u'
FROM _kinds k CROSS JOIN _records r ON r.kind = k.id CROSS JOIN _facts f ON f.record_id = r.id AND f.name = 'object_guid'
WHERE k.type = 'sims2.mmat'
UNION ALL
SELECT r.id, r.parent_id, printf('object 0x%08X', json_extract(each.value, '$.guid')), nullif(json_extract(each.value, '$.name'), ''), 'u'
FROM _kinds k CROSS JOIN _records r ON r.kind = k.id
CROSS JOIN _facts f ON f.record_id = r.id AND f.name IN ('placed_types', 'unplaced_types') CROSS JOIN json_each(f.value) each
WHERE k.type = 'sims2.objm'
UNION ALL
SELECT r.id, r.parent_id, printf('pattern 0x%08X', each.value), NULL, 'u'
FROM _kinds k CROSS JOIN _records r ON r.kind = k.id
CROSS JOIN _facts f ON f.record_id = r.id AND f.name = 'pattern_guids' CROSS JOIN json_each(f.value) each
WHERE k.type = 'sims2.smap';

-- needs: _kinds WHERE type GLOB 'sims2.*'

-- The references that must be found somewhere, with what a finding says of them.
CREATE TABLE _sims2_open (
    record_id INTEGER, package INTEGER, key TEXT, name TEXT, is_broken INTEGER, field TEXT, offset INTEGER, tile TEXT
);
INSERT INTO _sims2_open
SELECT r.id, r.parent_id, f.value ->> 'key', f.value ->> 'name', f.value ->> 'broken' IS NOT NULL, f.value ->> 'field',
       f.value ->> 'offset', f.value ->> 'at'
FROM _facts f CROSS JOIN _records r ON r.id = f.record_id WHERE f.name = 'open_reference' AND r.id NOT IN _sims2_damaged;

-- The packages that others can draw on, in the order that they load. Lots and sims all reuse the same names, so they are not.
CREATE TABLE _sims2_suppliers (id INTEGER PRIMARY KEY, shelf INTEGER, place INTEGER);
INSERT INTO _sims2_suppliers
SELECT p.id, iif(f.is_install, 0, f.shelf), row_number() OVER (ORDER BY upper(p.address), p.address)
FROM (SELECT 1 FROM _kinds WHERE type IN ('sims2.objt', 'sims2.objm', 'sims2.smap', 'sims2.mmat', 'sims2.3idr', 'sims2.cres', 'sims2.shpe',
                                          'sims2.gmnd', 'sims2.txmt', 'sims2.txtr', 'sims2.str') LIMIT 1) -- or nothing refers to anything
CROSS JOIN _sims2_packages p CROSS JOIN _sims2_folders f USING (folder) LEFT JOIN _sims2_contents c ON c.package = p.id
WHERE p.id > 0 AND (p.role = 'mod' OR p.role = 'other' AND p.folder LIKE '%.sims2pack#')
  AND coalesce(c.kind, '') NOT IN ('neighborhood', 'lot', 'sim') AND (NOT f.is_install OR EXISTS (SELECT 1 FROM _sims2_open));

CREATE TABLE _sims2_scene_types (type_id TEXT PRIMARY KEY) WITHOUT ROWID;
INSERT INTO _sims2_scene_types SELECT DISTINCT type_id FROM _kinds
WHERE type IN ('sims2.cres', 'sims2.shpe', 'sims2.gmnd', 'sims2.gmdc', 'sims2.txmt', 'sims2.txtr', 'sims2.lifo', 'sims2.anim',
               'sims2.lamb', 'sims2.ldir', 'sims2.lpnt', 'sims2.lspt');

-- needs: _sims2_suppliers

-- What they hold. A scene-graph resource is sought by type and instance, and anything else by its whole key.
-- Of those with one key on one shelf, the last to load stays. Shelf 0 is the game's install.
CREATE TABLE _sims2_supplies (
    sought TEXT, shelf INTEGER, key TEXT, record_id INTEGER, place INTEGER,
    PRIMARY KEY (sought, shelf, key)
) WITHOUT ROWID;
INSERT OR REPLACE INTO _sims2_supplies
WITH types AS MATERIALIZED (
    SELECT id, type, type_id, type_id IN _sims2_scene_types AS in_scene FROM (SELECT 1 FROM _sims2_suppliers LIMIT 1) CROSS JOIN _kinds
), held (sought, key, record_id, package) AS (
    SELECT iif(t.in_scene, substr(r.key, 1, 9) || substr(r.key, 19, 8), r.key), r.key, r.id, r.parent_id
    FROM types t CROSS JOIN _records r ON r.kind = t.id
    WHERE instr(r.key, '~') = 0 AND (t.in_scene OR t.type IN ('sims2.gzps', 'sims2.xtol', 'sims2.xmol', 'sims2.xstn', 'sims2.xhtn')
                                     OR t.type_id IN (SELECT substr(key, 1, 8) FROM _sims2_open))
    UNION ALL
    SELECT printf('object 0x%08X', guid), '', record_id, package FROM _sims2_objects
    WHERE guid != 0 AND EXISTS (SELECT 1 FROM types WHERE type IN ('sims2.mmat', 'sims2.objm'))
    UNION ALL
    SELECT printf('pattern 0x%08X', guid.value), '', r.id, r.parent_id
    FROM types t CROSS JOIN _records r ON r.kind = t.id CROSS JOIN facts guid ON guid.record_id = r.id AND guid.name = 'guid'
    WHERE t.type = 'sims2.xobj-catalog'
)
SELECT sought, shelf, key, record_id, place FROM held CROSS JOIN _sims2_suppliers s ON s.id = held.package
ORDER BY sought, shelf, key, place, record_id DESC;

-- needs: _sims2_supplies

-- Where the references of each package lead. It looks on its own shelf, unless it is a save on disk; then in its game folder, or
-- without one anywhere on disk; and for what seems custom, in the install. At each step, a holder of the very key goes first.
CREATE TABLE _sims2_resolved (package INTEGER, key TEXT, target INTEGER, PRIMARY KEY (package, key)) WITHOUT ROWID;
INSERT INTO _sims2_resolved
WITH supplied AS ( -- each LIMIT -1 keeps the joins after it from running for the many references that no download supplies
    SELECT * FROM (
        SELECT s.*, iif(substr(s.key, 1, 8) IN _sims2_scene_types, substr(s.key, 1, 9) || substr(s.key, 19, 8), s.key) AS sought
        FROM (SELECT 1 FROM _sims2_supplies LIMIT 1)
        CROSS JOIN (SELECT * FROM _sims2_stated WHERE standing NOT IN ('f', 'b') LIMIT -1) s LIMIT -1
    ) s WHERE EXISTS (SELECT 1 FROM _sims2_supplies WHERE sought = s.sought) LIMIT -1
), steps (nearness) AS (
    VALUES (3), (2), (1)
), searches AS (
    SELECT s.*, nearness, nearness = 2 AND f.game_shelf IS NULL AS is_anywhere, CASE nearness
        WHEN 3 THEN iif(p.archive_id != 0 OR p.id IN (SELECT id FROM _sims2_suppliers), f.shelf, NULL)
        WHEN 2 THEN coalesce(f.game_shelf, 1)
        ELSE iif(s.standing = 'c', 0, NULL) END AS shelf
    FROM supplied s CROSS JOIN _sims2_packages p ON p.id = s.package CROSS JOIN _sims2_folders f USING (folder) CROSS JOIN steps
    WHERE NOT f.is_install
)
SELECT package, key, record_id FROM (
    SELECT s.package, s.key, h.record_id, max(s.nearness << 41 | ((h.key = s.key) << 40) | h.place)
    FROM searches s
    CROSS JOIN _sims2_supplies h ON h.sought = s.sought AND h.shelf BETWEEN s.shelf AND iif(s.is_anywhere, 1 << 62, s.shelf)
    WHERE (NOT s.is_anywhere OR h.shelf IN (SELECT id FROM _sims2_shelves WHERE on_disk))
      AND (length(h.key) <= 26 OR length(s.key) = 26 OR substr(h.key, 27) = substr(s.key, 27)) -- a high instance counts if both have one
    GROUP BY s.package, s.key
);

-- Another file may share the GUID of an object whose own package recolours it.
UPDATE _sims2_resolved AS l SET target = o.record_id
FROM (SELECT 1 FROM _sims2_resolved LIMIT 1) CROSS JOIN _sims2_objects o
WHERE l.package = o.package AND l.key = printf('object 0x%08X', o.guid);

DELETE FROM _sims2_open AS o WHERE EXISTS (SELECT 1 FROM _sims2_resolved WHERE package = o.package AND key = o.key);

-- What is left, in words. Nothing is held against the game's own packages, or a sync tool's copy of a save.
CREATE VIEW _sims2_lacking AS
SELECT o.*, CASE substr(o.key, 1, 8)
    WHEN 'E519C933' THEN 'mesh' WHEN 'FC6EB1F7' THEN 'mesh' WHEN '7BA3838C' THEN 'mesh' WHEN 'AC4F8687' THEN 'mesh'
    WHEN '49596978' THEN 'material' WHEN '1C4A276C' THEN 'texture' WHEN 'ED534136' THEN 'texture' WHEN 'EBCF3E27' THEN 'hair or clothing'
    ELSE 'resource' END || ' ' || coalesce('"' || substr(o.name, instr(o.name, '!') + 1) || '"', o.key) AS words
FROM _sims2_open o CROSS JOIN _sims2_packages p ON p.id = o.package CROSS JOIN _sims2_folders f USING (folder)
WHERE p.role != 'copy' AND NOT f.is_install;

CREATE VIEW _sims2_references AS
SELECT s.record_id, r.address, s.key, s.name, CASE
    WHEN s.standing = 'f' OR l.target IS NOT NULL THEN 'found'
    WHEN s.standing = 'b' THEN 'broken' WHEN s.standing = 'c' THEN 'missing' WHEN s.standing = 'g' THEN 'game' ELSE 'unknown'
END AS status, iif(s.standing = 'f', substr(r.address, 1, length(r.address) - length(r.key)) || s.key,
                   (SELECT address FROM records WHERE id = l.target)) AS target_address
FROM _sims2_stated s CROSS JOIN records r ON r.id = s.record_id LEFT JOIN _sims2_resolved l ON l.package = s.package AND l.key = s.key;

CREATE VIEW IF NOT EXISTS sims2_references AS
SELECT record_id, address, key, name, status, target_address FROM _sims2_references;

-- needs: _sims2_contents WHERE kind = 'recolour'

-- A recolour goes by the object that it recolours, if that was scanned, and otherwise by the model's name.
UPDATE _sims2_contents AS c SET title = 'Recolour of ' || coalesce((
    SELECT o.name FROM facts guid
    CROSS JOIN _sims2_resolved l ON l.package = c.package AND l.key = printf('object 0x%08X', guid.value)
    CROSS JOIN _sims2_objects o ON o.record_id = l.target
    WHERE guid.record_id = c.record_id AND guid.name = 'object_guid'), title)
WHERE kind = 'recolour';
