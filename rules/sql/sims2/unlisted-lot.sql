-- rule: sims2.unlisted-lot
-- severity: warning
-- needs: _sims2_neighborhoods
-- One finding for a neighborhood, since one absent sub-neighborhood leaves many such files. A single one may be left over.
WITH strays AS (
    SELECT p.*, row_number() OVER (PARTITION BY h.id ORDER BY f.number) AS place
    FROM _sims2_neighborhoods h
    CROSS JOIN _sims2_lot_files f ON f.neighborhood = h.id
    CROSS JOIN _sims2_packages p ON p.id = f.package
    WHERE h.knows_lots AND p.id > 0 AND NOT EXISTS (SELECT 1 FROM _sims2_lots WHERE neighborhood = h.id AND number = f.number)
), unlisted AS (
    SELECT id, name, title, min(place), count(*) AS files,
           group_concat(iif(place <= 5, name || coalesce(' ("' || title || '")', ''), NULL), ', ' ORDER BY place)
           || iif(count(*) > 5, printf(' and %d more', count(*) - 5), '') AS list
    FROM strays GROUP BY neighborhood
)
SELECT id AS record_id, coalesce(title, name) || iif(files > 1, printf(' and %d more', files - 1), '') AS subject,
       iif(files > 1, 'lots are missing from the map', NULL) AS harm,
       iif(files = 1, list || ' is on no map of this neighborhood',
           printf('%d lot files are on no map of this neighborhood, so the package of a sub-neighborhood may be missing: %s',
                  files, list)) AS message
FROM unlisted
