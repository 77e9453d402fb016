-- rule: sims2.too-many-ties
-- severity: warning
-- needs: _sims2_neighborhoods
SELECT t.record_id, s.name AS subject, t.field, max(t.offset) AS offset, 1 AS expected, count(*) AS actual,
       printf('%s has %d %ss where there is room for one: %s', s.name, count(*), t.kind,
              group_concat(other.name, ', ' ORDER BY t.offset)) AS message
FROM _sims2_ties t
CROSS JOIN _sims2_sims s ON s.neighborhood = t.neighborhood AND s.number = t.sim
CROSS JOIN _sims2_sims other ON other.neighborhood = t.neighborhood AND other.number = t.other
WHERE t.kind IN ('first parent', 'second parent', 'spouse') AND t.sim != t.other
GROUP BY t.record_id, t.sim, t.kind HAVING count(*) > 1
