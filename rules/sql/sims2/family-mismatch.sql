-- rule: sims2.family-mismatch
-- severity: warning
-- needs: _sims2_neighborhoods
-- Household 0 is for sims who have none, and does not list them.
WITH listed AS MATERIALIZED (
    SELECT s.record_id
    FROM _sims2_links l CROSS JOIN _sims2_sims s INDEXED BY _sims2_sims_by_guid
        ON s.neighborhood = l.neighborhood AND s.guid = l.value AND s.family = l.instance
    WHERE l.type = 'sims2.fami' AND l.name = 'member'
)
SELECT s.record_id, s.name AS subject, 'family' AS field,
       printf('%s belongs to the %s, which does not list them as a member', s.name, f.name) AS message
FROM _sims2_sims s CROSS JOIN _sims2_families f ON f.neighborhood = s.neighborhood AND f.number = s.family
WHERE s.family != 0 AND s.record_id NOT IN listed AND s.record_id NOT IN _sims2_damaged AND f.record_id NOT IN _sims2_damaged
