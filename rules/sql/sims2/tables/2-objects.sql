-- Every object and character, and the title of every package.
-- A key is TYPE-GROUP-INSTANCE in hex, which JSON turns into a number: ('0x' || substr(key, 19, 8)) ->> '$'.

-- needs: _kinds WHERE type GLOB 'sims2.*'

CREATE TABLE _sims2_catalog_texts (
    package INTEGER, instance INTEGER, title TEXT, surname TEXT,
    PRIMARY KEY (package, instance)
) WITHOUT ROWID;
INSERT OR IGNORE INTO _sims2_catalog_texts
SELECT r.parent_id, ('0x' || substr(r.key, 19, 8)) ->> '$', title.value,
       (SELECT value FROM facts WHERE record_id = r.id AND name = 'surname')
FROM _typed_records r CROSS JOIN facts title ON title.record_id = r.id AND title.name = 'title'
WHERE r.type = 'sims2.ctss' ORDER BY r.id;

CREATE TABLE _sims2_objects (record_id INTEGER PRIMARY KEY, package INTEGER, guid INTEGER, name TEXT, key_group TEXT);
INSERT INTO _sims2_objects
SELECT r.id, r.parent_id, guid.value, coalesce(
    -- Object types 2 and 17 are sims and pets.
    t.title || iif(t.surname IS NOT NULL AND (SELECT value FROM facts WHERE record_id = r.id AND name = 'object_type') IN (2, 17),
                   ' ' || t.surname, ''),
    nullif(r.name, '')), substr(r.key, 10, 8)
FROM _typed_records r
CROSS JOIN facts guid ON guid.record_id = r.id AND guid.name = 'guid'
LEFT JOIN _sims2_catalog_texts t ON t.package = r.parent_id
    AND t.instance = (SELECT value FROM facts WHERE record_id = r.id AND name = 'catalog_text')
WHERE r.type = 'sims2.objd';

UPDATE _sims2_packages AS p SET title = first.name
FROM (SELECT package, name, min(record_id) FROM _sims2_objects WHERE name IS NOT NULL GROUP BY package) first
WHERE p.id = first.package;

UPDATE _sims2_packages AS p SET title = own.value
FROM _typed_records r CROSS JOIN facts own ON own.record_id = r.id AND own.name = 'title'
WHERE r.type = 'sims2.lotd' AND p.id = r.parent_id;

UPDATE _sims2_packages AS p SET title = (SELECT title FROM _sims2_catalog_texts WHERE package = p.id AND instance = 1)
WHERE role IN ('main', 'part');
