-- rule: enginex.no-descriptor
-- severity: warning
-- needs: _kinds WHERE type = 'enginex.archive'
-- An archive has no table of its own, so without its descriptor nothing in it was checked.
WITH archives AS MATERIALIZED (
    SELECT min(id) AS id, count(*) AS files, substr(min(address), 1, length(address) - length('.000')) || '.bin' AS descriptor
    FROM records WHERE type = 'enginex.archive' GROUP BY lower(substr(address, 1, length(address) - length('.000')))
)
SELECT id AS record_id, 'files could not be checked' AS harm,
       printf('%s only data, and nothing in it was checked: the list of its files is in %s, which was not scanned. '
              || 'Scan that file, or the folder that holds both',
              iif(files = 1, 'this archive holds', printf('this archive and %d more hold', files - 1)),
              substr(descriptor, length(rtrim(descriptor, replace(replace(descriptor, '/', ''), '#', ''))) + 1)) AS message
FROM archives
WHERE lower(descriptor) NOT IN (
    SELECT lower(address) FROM records WHERE type = 'enginex.filelist'
    UNION ALL
    SELECT lower(address) FROM _findings WHERE NOT derived AND rule IN ('unreadable', 'in-cloud'))
