-- rule: sims2.missing-content
-- severity: warning
-- needs: _sims2_open
-- A finding for each kind of object on a lot, however often it is placed, and one for each other package.
WITH lacks AS MATERIALIZED (
    SELECT o.*, r.type, iif(r.type = 'sims2.objt', o.record_id, o.package) AS owner,
           iif(r.type = 'sims2.objt', coalesce(nullif(r.name, ''), 'object'), NULL) AS object
    FROM _sims2_lacking o CROSS JOIN records r ON r.id = o.record_id WHERE NOT o.is_broken
), things AS (
    SELECT *, min(record_id), row_number() OVER (PARTITION BY owner ORDER BY words NOT LIKE 'mesh%', words) AS place
    FROM lacks GROUP BY owner, key
), owners AS (
    SELECT record_id, package, object, field, offset, tile, min(place), count(*) AS things, group_concat(key ORDER BY key) AS keys,
           group_concat(iif(place <= 2, 'the ' || words, NULL), ', ' ORDER BY place) AS examples,
           -- An object's list of models may keep names that it no longer uses.
           sum(type != 'sims2.str') > 0 AS is_drawn
    FROM things GROUP BY owner
), grouped AS (
    SELECT *, min(record_id + iif(tile IS NULL, 1 << 62, 0)), count(*) AS placings FROM owners GROUP BY package, object, keys
), judged AS (
    SELECT g.*, coalesce(p.title, c.title, p.name) AS title,
           coalesce(s.is_whole, (SELECT count(*) = 1 FROM _sims2_shelves WHERE is_whole AND on_disk)) AS is_missing,
           -- A wardrobe, a collection or a recolour that lacks something is simply not offered.
           -- The game loads neither a switched-off file nor an archive in Downloads.
           g.is_drawn AND coalesce(c.kind, '') NOT IN ('neighborhood', 'collection', 'recolour', '')
               AND iif(p.archive_id = 0, p.role != 'other', NOT EXISTS (
                   SELECT 1 FROM _sims2_ancestors a CROSS JOIN _sims2_downloads d ON d.folder = a.above
                   WHERE a.folder = p.folder AND d.shelf = s.id)) AS shows
    FROM grouped g CROSS JOIN _sims2_packages p ON p.id = g.package CROSS JOIN _sims2_folders f USING (folder)
    LEFT JOIN _sims2_shelves s ON s.id = f.game_shelf LEFT JOIN _sims2_contents c ON c.package = p.id
)
SELECT record_id, iif(is_missing AND shows, 'warning', 'note') AS severity, field, offset, title AS subject,
       printf('%s %s: %s%s',
              iif(object IS NULL, title, printf('"%s"%s in %s%s', object, coalesce(' at ' || tile, ''), title,
                                                iif(placings > 1, printf(' (and %d more like it)', placings - 1), ''))),
              iif(is_missing, 'uses custom content that is not among the scanned files', 'needs custom content'),
              examples, iif(things > 2, printf(' and %d more', things - 2), '')) AS message
FROM judged
