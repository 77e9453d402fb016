-- rule: sims2.missing-lot
-- severity: warning
-- needs: _sims2_neighborhoods
-- Listed lots without a file.
WITH lacking AS MATERIALIZED (
    SELECT l.*, h.folder, h.prefix, EXISTS (SELECT 1 FROM _sims2_lot_files WHERE neighborhood = h.id) AS has_folder
    FROM _sims2_neighborhoods h CROSS JOIN _sims2_lots l ON l.neighborhood = h.id
    WHERE NOT EXISTS (SELECT 1 FROM _sims2_lot_files WHERE neighborhood = h.id AND number = l.number)
)
SELECT record_id, name AS subject, printf('Lots/%sLot%d.package', prefix, number) AS expected, 'files are missing' AS harm,
       printf('"%s" is on the map, but its file Lots/%sLot%d.package is missing', name, prefix, number) AS message
FROM lacking WHERE has_folder
UNION ALL
-- An absent folder is one finding, and an unreadable one has been reported.
SELECT iif(count(*) = 1, record_id, neighborhood), iif(count(*) = 1, name, NULL), 'Lots', 'files are missing',
       printf('The Lots folder is absent, empty or was not scanned, so %s not checked',
              iif(count(*) = 1, printf('the file of "%s" was', name), printf('the files of %d lots were', count(*))))
FROM lacking
WHERE NOT has_folder AND lower(folder || 'lots') NOT IN (SELECT lower(rtrim(address, '/')) FROM findings WHERE rule = 'unreadable')
GROUP BY neighborhood
