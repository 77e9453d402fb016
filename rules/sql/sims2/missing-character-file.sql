-- rule: sims2.missing-character-file
-- severity: warning
-- needs: _sims2_fileless
WITH counted AS MATERIALIZED (
    SELECT h.id, h.folder, h.prefix,
           (SELECT count(*) FROM _sims2_fileless WHERE neighborhood = h.id) AS lacking,
           (SELECT count(*) FROM _sims2_packages WHERE neighborhood = h.id AND role = 'character') AS files,
           (SELECT count(*) FROM _sims2_unread_characters WHERE neighborhood = h.id) AS unread,
           (SELECT group_concat(printf('%sUser%05d', h.prefix, first) || iif(last > first, printf(' to %05d', last), ''), ', ')
            FROM (SELECT * FROM _sims2_numbering_gaps WHERE neighborhood = h.id ORDER BY first LIMIT 5)) AS gaps
    FROM _sims2_neighborhoods h
)
-- An absent folder is one finding, and an unreadable one has been reported.
SELECT id AS record_id, NULL AS subject, NULL AS field, NULL AS actual, 'files are missing' AS harm,
       printf('The Characters folder is absent, empty or was not scanned, so the files of %d %s were not checked',
              lacking, iif(lacking = 1, 'sim', 'sims')) AS message
FROM counted
WHERE files = 0 AND lacking > 0
  AND lower(folder || 'characters') NOT IN (SELECT lower(rtrim(address, '/')) FROM findings WHERE rule = 'unreadable')
UNION ALL
-- Character files that could not be read have been reported too, and account for as many sims.
SELECT s.record_id, s.name, 'guid', printf('GUID 0x%08X', s.guid), 'files are missing',
       printf('%s%s has no character file: %s (GUID 0x%08X)', s.name,
              coalesce((SELECT printf(', whose %s is %s,', t.kind, relative.name)
                        FROM _sims2_ties t CROSS JOIN _sims2_sims relative ON relative.neighborhood = c.id AND relative.number = t.other
                        WHERE t.neighborhood = c.id AND t.sim = +s.number AND relative.has_file ORDER BY t.offset LIMIT 1), ''),
              CASE WHEN lost.file IS NOT NULL THEN printf('by the numbering it was %sUser%05d.package', c.prefix, lost.file)
                   WHEN c.gaps IS NOT NULL THEN 'the numbering skips ' || c.gaps
                   ELSE 'none in the Characters folder is theirs' END, s.guid)
FROM counted c CROSS JOIN _sims2_fileless lost ON lost.neighborhood = c.id CROSS JOIN _sims2_sims s USING (neighborhood, number)
WHERE c.files > 0 AND c.lacking > c.unread AND (c.id, coalesce(lost.file, -1)) NOT IN (
    SELECT f.neighborhood, f.file FROM _sims2_unread_characters CROSS JOIN _sims2_character_files f USING (package)
    WHERE f.file IS NOT NULL)
