-- rule: sims2.broken-link
-- severity: warning
-- needs: _sims2_open
-- A finding for each package, unless it has one that explains why a resource is not under its key.
WITH explained AS MATERIALIZED (
    SELECT r.parent_id AS package FROM _findings n CROSS JOIN records r ON r.id = n.record_id
    WHERE n.rule = 'sims2.wrong-key' AND r.parent_id IS NOT NULL
    UNION ALL
    SELECT record_id FROM _findings WHERE severity != 'note' AND record_id IS NOT NULL
), broken AS (
    SELECT record_id, package, field, offset, words, min(record_id), count(DISTINCT key) AS things
    FROM _sims2_lacking WHERE is_broken AND package NOT IN explained GROUP BY package
)
SELECT record_id, field, offset,
       printf('the %s should be in %s, but is not%s', words, p.name,
           iif(things > 1, printf(' (and %d more like it)', things - 1), '')) AS message
FROM broken CROSS JOIN _sims2_packages p ON p.id = broken.package
