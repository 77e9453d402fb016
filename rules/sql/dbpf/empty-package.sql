-- rule: dbpf.empty-package
-- severity: warning
-- needs: _files WHERE format = 'dbpf' AND size < 512
-- A download may be empty on purpose. A save never is, and a game ships no package that is a header alone.
-- A patch or a pack may ship one with an empty index, but the base game's full builds hold its content.
WITH empty AS MATERIALIZED (
    SELECT r.id, f.size, lower(replace((SELECT base FROM scans ORDER BY id DESC LIMIT 1), '\', '/') || '/' || f.path) AS place
    FROM _files f CROSS JOIN _records r ON r.id = f.id << 24
    CROSS JOIN facts entries ON entries.record_id = r.id AND entries.name = 'entries'
    WHERE f.format = 'dbpf' AND f.size < 512 AND entries.value = 0
      AND r.id NOT IN (SELECT record_id FROM _findings WHERE severity = 'error' AND NOT derived AND record_id IS NOT NULL)
), sorted AS (
    SELECT id, CASE
        WHEN place GLOB '*.sc4' OR place GLOB '*.nhd' OR place GLOB '*.save' OR place GLOB '*.save.ver[0-9]' THEN 'error'
        WHEN place GLOB '*/tsdata/*' OR place GLOB '*/gamedata/*' OR place GLOB '*/data/client/*' OR place GLOB '*/data/simulation/*'
             OR place GLOB '*/simcity_[0-9].dat' OR place GLOB '*/simcitylocale.dat'
            THEN iif(size <= 96 OR place GLOB '*fullbuild[0-9].package', 'warning', 'note')
        WHEN place GLOB '*fullbuild[0-9].package' OR place GLOB '*deltabuild[0-9].package' THEN iif(size <= 96, 'warning', 'note')
    END AS severity
    FROM empty
)
SELECT id AS record_id, severity, iif(severity = 'note', NULL, 'files of the game are empty') AS harm, CASE severity
    WHEN 'error' THEN 'the save is a header with no entries: all that it held is lost'
    WHEN 'warning' THEN 'this file of the game is a header with no entries, as after an interrupted install or update'
    ELSE 'this file of the game is well formed but has no entries; a patch or a pack may have had nothing to put in it'
END AS message
FROM sorted WHERE severity IS NOT NULL
