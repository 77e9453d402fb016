-- rule: in-cloud
-- severity: warning
-- needs: _findings WHERE rule = 'in-cloud'
-- One finding for each collection, in place of the note on each file.
WITH away AS (
    SELECT f.collection_id, n.expected AS name, row_number() OVER (PARTITION BY f.collection_id ORDER BY f.address) AS place
    FROM _findings n CROSS JOIN _files f ON f.id = n.file_id WHERE n.rule = 'in-cloud' AND NOT n.derived
), counted AS (
    SELECT collection_id, count(*) AS files, group_concat(iif(place <= 3, name, NULL), ', ' ORDER BY place) AS names
    FROM away GROUP BY collection_id
)
SELECT NULL AS record_id, c.path, nullif(c.address, '') AS address, coalesce(c.name, names) AS subject,
       'files are in the cloud and were not checked' AS harm,
       iif(counted.files = 1, printf('%s is in the cloud and not on this disk', names),
           printf('%,d files are in the cloud and not on this disk: %s', counted.files, names))
       || iif(counted.files > 3, printf(' and %,d more', counted.files - 3), '') AS message
FROM counted LEFT JOIN _collections c ON c.id = counted.collection_id
