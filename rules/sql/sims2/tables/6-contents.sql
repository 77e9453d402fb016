-- What each package is, in a player's word. A package that is not listed, and holds anything, is a mod.

-- The first clue to a package decides. record_id is the clue, and title what it calls itself.
CREATE TABLE _sims2_contents (package INTEGER PRIMARY KEY, kind TEXT, record_id INTEGER, title TEXT);

INSERT INTO _sims2_contents (package, kind)
SELECT id, CASE role WHEN 'character' THEN 'sim' WHEN 'lot' THEN 'lot' ELSE 'neighborhood' END
FROM _sims2_packages WHERE role IN ('main', 'part', 'character', 'lot');

-- needs: _kinds WHERE type GLOB 'sims2.*'

INSERT OR IGNORE INTO _sims2_contents (package, kind)
WITH clues (type, kind) AS (VALUES ('sims2.idno', 'neighborhood'), ('sims2.lotd', 'lot'))
SELECT r.parent_id, clues.kind FROM clues CROSS JOIN _kinds k USING (type) CROSS JOIN _records r ON r.kind = k.id;

-- Object types 2 and 17 are sims and pets. Type 7, or scripts without a catalog text, are a mod's controller.
INSERT OR IGNORE INTO _sims2_contents (package, kind)
SELECT o.package, iif(type.value IN (2, 17), 'sim', 'object')
FROM _sims2_objects o CROSS JOIN facts type ON type.record_id = o.record_id AND type.name = 'object_type'
WHERE type.value != 7 AND (EXISTS (SELECT 1 FROM _sims2_catalog_texts WHERE package = o.package)
    OR o.package IN (SELECT parent_id FROM _typed_records WHERE type = 'sims2.cres')
    OR o.package NOT IN (SELECT parent_id FROM _typed_records WHERE type = 'sims2.bhav'));

INSERT OR IGNORE INTO _sims2_contents (package, kind) SELECT parent_id, 'sim' FROM _typed_records WHERE type = 'sims2.aged';

INSERT OR IGNORE INTO _sims2_contents
WITH clues (place, type, kind, fact) AS (VALUES
    (1, 'sims2.xobj-catalog', 'wall', 'category'), (2, 'sims2.xflr', 'ground paint', NULL), (3, 'sims2.xrof', 'roof', NULL),
    (4, 'sims2.xfnc', 'fence', NULL), (5, 'sims2.xngb', 'decoration', NULL), (6, 'sims2.mmat', 'recolour', 'model'),
    (7, 'sims2.xstn', 'skin', NULL), (8, 'sims2.xhtn', 'hair', NULL), (9, 'sims2.xmol', 'accessory', NULL),
    (10, 'sims2.xtol', 'makeup', 'subtype'), (11, 'sims2.gzps', 'clothing', 'outfit'), (12, 'sims2.coll', 'collection', NULL),
    (13, 'sims2.cres', 'mesh', NULL), (14, 'sims2.gmdc', 'mesh', NULL), (15, 'sims2.txtr', 'texture', NULL))
SELECT r.parent_id, CASE
    WHEN clues.kind = 'wall' AND told.value LIKE 'floor' THEN 'floor'
    WHEN clues.kind = 'makeup' AND told.value = 3 THEN 'eyes'
    WHEN clues.kind = 'clothing' AND told.value = 1 THEN 'hair'
    WHEN clues.kind = 'clothing' AND told.value = 32 THEN 'accessory'
    ELSE clues.kind END, r.id, nullif(iif(clues.kind = 'recolour', told.value, r.name), '')
FROM clues CROSS JOIN _kinds k USING (type) CROSS JOIN _records r ON r.kind = k.id
LEFT JOIN facts told ON told.record_id = r.id AND told.name = clues.fact
WHERE r.parent_id NOT IN (SELECT package FROM _sims2_contents) AND (clues.kind != 'recolour' OR told.value IS NOT NULL)
ORDER BY clues.place, r.id;

-- needs: _sims2_contents WHERE record_id IS NOT NULL

-- A scene-graph name is GROUP!NAME_TYPE.
UPDATE _sims2_contents
SET title = substr(title, instr(title, '!') + 1,
                   length(title) - instr(title, '!') - iif(lower(substr(title, -5)) IN ('_cres', '_gmdc', '_txtr'), length('_cres'), 0))
WHERE kind IN ('recolour', 'mesh', 'texture');

-- What a sim wears goes by its tooltip.
UPDATE _sims2_contents AS c SET title = tooltip.value
FROM (
    SELECT r.parent_id, title.value, min(r.id)
    FROM (SELECT 1 FROM _sims2_contents WHERE record_id IS NOT NULL LIMIT 1)
    CROSS JOIN _typed_records r CROSS JOIN facts title ON title.record_id = r.id AND title.name = 'title'
    WHERE r.type = 'sims2.str' GROUP BY r.parent_id
) tooltip WHERE c.package = tooltip.parent_id AND c.record_id IS NOT NULL;
