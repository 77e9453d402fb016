-- What a download of The Sims 3, The Sims 4 or SimCity 4 is: the most telling kind among its entries, and their name.

-- needs: _kinds WHERE type GLOB 'sims[34]*' OR type GLOB 'sc4.*'

CREATE TABLE _dbpf_contents (file_id INTEGER PRIMARY KEY, kind TEXT, title TEXT);
INSERT INTO _dbpf_contents
WITH telling (type, kind, is_second_choice) AS (
    -- Without a kind, it is the entry's own fact. 'title' gives a name and no kind.
    VALUES ('sims3pack', 'title', 0), ('sims3.manifest', 'title', 1), ('sims3.famd', 'household', 0), ('sims3.sime', 'sim', 0),
           ('sims3.ldes', 'lot', 0), ('sims3.objd', 'object', 0), ('sims3.cwal', 'wall', 0), ('sims3.casp', NULL, 0),
           ('sims3.ptrn', 'pattern', 0), ('sims3.tone', 'skin', 0), ('sims3.face', 'slider', 0), ('sims3.fbln', 'slider', 0),
           ('sims3.s3sa', 'script', 0), ('sims3.xml', 'mod', 0), ('sims3.itun', 'mod', 0), ('sims3.clip', 'animation', 0),
           ('sims3.geom', 'mesh', 0), ('sims3.modl', 'mesh', 0), ('sims3.img', 'texture', 0), ('sims3.stbl', 'translation', 0),
           ('sims4.save', 'save', 0), ('sims4.cobj', 'object', 0), ('sims4.objd', 'object', 1), ('sims4.cwal', 'wall', 0),
           ('sims4.cflr', 'floor', 0), ('sims4.cfen', 'fence', 0), ('sims4.crpt', 'roof', 0), ('sims4.casp', NULL, 0),
           ('sims4.tone', 'skin', 0), ('sims4.sim-modifier', 'slider', 0), ('sims4.cas-preset', 'preset', 0),
           ('sims4.clip', 'animation', 0), ('sims4.asm', 'animation', 1), ('sims4.*-tuning', 'mod', 0), ('sims4.xml', 'mod', 0),
           ('sims4.gfx', 'mod', 0), ('sims4.geom', 'mesh', 0), ('sims4.modl', 'mesh', 0), ('sims4.d[ds][st]', 'texture', 0),
           ('sims4.*rle*', 'texture', 0), ('sims4.stbl', 'translation', 0),
           ('sc4.region-view', 'city', 0), ('sc4.exemplar', NULL, 0), ('sc4.cohort', 'mod', 1), ('sc4.rul', 'network', 0),
           ('sc4.lua', 'mod', 0), ('sc4.xml', 'model', 0), ('sc4.s3d', 'model', 0), ('sc4.fsh', 'texture', 0),
           ('sc4.ltext', 'translation', 0)
), entries AS (
    SELECT r.id >> 24 AS file_id, nullif(r.name, '') AS name, t.is_second_choice,
           coalesce(t.kind, (SELECT value FROM _facts WHERE record_id = r.id AND name = 'kind'),
                    iif(k.type = 'sc4.exemplar', 'mod', 'clothing')) AS kind
    FROM _kinds k CROSS JOIN telling t ON k.type GLOB t.type CROSS JOIN _records r ON r.kind = k.id
    WHERE k.type GLOB 'sims[34]*' OR k.type GLOB 'sc4.*'
    LIMIT -1
), ranked AS (
    -- A rank is a letter, so that min() can choose a text by it.
    SELECT file_id, kind, min(name) || iif(count(DISTINCT name) > 1, printf(' and %,d more', count(DISTINCT name) - 1), '') AS title,
           char(is_second_choice + instr(' title save city household sim lot building prop flora network script object wall floor fence'
               || ' roof hair clothing makeup accessory pattern skin slider preset mod animation model mesh texture translation ',
               ' ' || kind || ' ')) AS rank
    FROM entries GROUP BY file_id, kind, is_second_choice
)
SELECT file_id, substr(min(rank || nullif(kind, 'title')), 2), substr(min(rank || title), 2) FROM ranked GROUP BY file_id;

-- An archive, a world and a file of the game hold all sorts of things.
DELETE FROM _dbpf_contents WHERE EXISTS (
    SELECT 1 FROM _files f WHERE f.id = file_id
      AND (f.format NOT IN ('dbpf', 'sims3pack') OR f.address LIKE '%.nhd' OR f.address LIKE '%.world' OR f.address LIKE '%.dbc'
           OR f.address LIKE '%fullbuild%' OR f.address LIKE '%deltabuild%' OR f.address LIKE '%simcity\__.dat' ESCAPE '\'));
