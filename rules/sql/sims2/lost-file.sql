-- rule: wrong-content
-- severity: error
-- needs: _sims2_lost_files
-- A download that is no package may never have been one. In a save, it held a sim, a lot or the neighborhood.
WITH lost AS (
    SELECT *, finding_id IS NULL AND (SELECT value FROM facts WHERE record_id = package AND name = 'entries') > 0 AS is_replaced
    FROM _sims2_lost_files
)
SELECT iif(p.id > 0, p.id, n.record_id) AS record_id, n.path, p.address,
       iif(is_replaced AND p.role = 'part', p.name, p.title) AS subject,
       coalesce(n.message, iif(is_replaced, 'another package has taken this file''s place', 'the package holds no resources'))
       || CASE p.role
           WHEN 'main' THEN '; it held the neighborhood''s sims, families and memories'
           WHEN 'part' THEN '; it held a part of the neighborhood'
           WHEN 'lot' THEN '; it held a lot'
           ELSE '; it held a sim'
       END AS message
FROM lost CROSS JOIN _sims2_packages p ON p.id = lost.package LEFT JOIN findings n ON n.id = lost.finding_id
