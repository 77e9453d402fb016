-- rule: sims2.unlisted-character
-- severity: warning
-- needs: _sims2_neighborhoods
-- The game numbers character files as sims come into being. So files past the last that the main package knows are from a later save,
-- and one before it is what deleting a sim leaves. A sim whom the main package still mentions is for sims2.missing-sim.
WITH strays AS MATERIALIZED (
    SELECT c.*, coalesce(c.file > (SELECT max(file) FROM _sims2_sims WHERE neighborhood = h.id), FALSE) AS is_later
    FROM _sims2_neighborhoods h CROSS JOIN _sims2_characters c ON c.neighborhood = h.id
    WHERE h.knows_sims AND c.package NOT IN _sims2_damaged
      AND NOT EXISTS (SELECT 1 FROM _sims2_sims WHERE neighborhood = h.id AND guid IS NULL)
      AND c.package NOT IN (
          SELECT known.package FROM _sims2_sims s CROSS JOIN _sims2_characters known USING (neighborhood, guid))
      AND NOT EXISTS (SELECT 1 FROM _sims2_links WHERE type = 'sims2.fami' AND neighborhood = h.id AND name = 'member' AND value = c.guid)
), placed AS (
    SELECT s.*, p.name AS file_name, row_number() OVER (PARTITION BY s.neighborhood, is_later ORDER BY p.address) AS place
    FROM (SELECT *, min(guid) FROM strays GROUP BY package) s CROSS JOIN _sims2_packages p ON p.id = s.package
), listed AS (
    SELECT package, name, is_later, min(place), count(*) AS files,
           group_concat(iif(place <= 3, printf('%s (%s)', name, file_name), NULL), ', ' ORDER BY place)
           || iif(count(*) > 3, printf(' and %d more', count(*) - 3), '') AS list
    FROM placed GROUP BY neighborhood, is_later
)
SELECT package AS record_id, iif(is_later, 'warning', 'note') AS severity, name AS subject,
       'the files seem to be from different saves' AS harm,
       printf('%s, since the main package does not know %s', iif(is_later, 'The files seem to be from different saves',
              iif(files = 1, 'A character file is', 'Character files are') || ' left from a deleted sim or a different save'),
              list) AS message
FROM listed
