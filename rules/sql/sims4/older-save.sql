-- rule: sims4.older-save
-- severity: warning
-- needs: _files WHERE address LIKE '%.save'
-- The game moves each copy up a number when it saves, so the lowest is the newest. Copying can change their times.
WITH harmed AS MATERIALIZED (
    SELECT file_id, max(severity = 'error' OR rule = 'wrong-content') AS is_damaged FROM _findings
    WHERE NOT derived AND file_id IS NOT NULL
      AND (severity = 'error' OR rule IN ('wrong-content', 'unreadable', 'in-cloud') AND severity != 'note')
    GROUP BY file_id
), copies AS MATERIALIZED (
    SELECT id, path, address, format, iif(address LIKE '%.save', '', substr(address, -length('.ver0'))) AS ending,
           (SELECT value FROM _facts WHERE record_id = f.id << 24 AND name = 'entries') AS entries,
           id IN (SELECT file_id FROM harmed) AS is_harmed, id IN (SELECT file_id FROM harmed WHERE is_damaged) AS is_damaged
    FROM _files f WHERE address LIKE '%.save' OR address LIKE '%.save.ver_'
), saves AS (
    SELECT min(iif(ending = '' AND (is_damaged OR entries = 0), id, NULL)) AS damaged_id, count(*) - 1 AS older,
           min(iif(ending != '' AND entries > 0 AND NOT is_harmed, address, NULL)) AS good
    FROM copies GROUP BY lower(substr(address, 1, length(address) - length(ending)))
), told AS (
    SELECT f.*, good, older, substr(address, length(rtrim(address, replace(address, '/', ''))) + 1) AS name
    FROM saves CROSS JOIN _files f ON f.id = damaged_id WHERE older > 0
), worded AS (
    SELECT *, iif(good IS NULL, printf('no older copy of %s is good', name),
                  printf('the newest good copy of %s is %s', name, substr(good, length(address) - length(name) + 1))) AS sentence
    FROM told
)
SELECT NULL AS record_id, path, address, name AS subject, good AS related_address,
       -- The verdict has room for a few.
       iif(count(*) OVER () <= 3, sentence, NULL) AS harm,
       sentence || iif(good IS NULL, '; restore it from a backup of your own',
                       '; give that the save''s name to go on from there') AS message
FROM worded
