-- rule: sims2.texture-level
-- severity: error
-- needs: _kinds WHERE type = 'sims2.lifo'
-- A texture keeps its largest levels in resources of their own, which must have the size that it expects.
WITH expected AS MATERIALIZED (
    SELECT r.id, r.parent_id, r.name, f.value ->> 'key' AS key, f.value ->> 'level' AS level, f.value AS place
    FROM records r CROSS JOIN facts f ON f.record_id = r.id AND f.name = 'linked_level' WHERE r.type = 'sims2.txtr'
), held AS MATERIALIZED (
    SELECT r.id, r.parent_id, r.key, f.value AS level
    FROM records r CROSS JOIN facts f ON f.record_id = r.id AND f.name = 'level' WHERE r.type = 'sims2.lifo'
), wrong AS (
    SELECT e.*, h.id AS level_id, h.level AS actual, min(e.place ->> 'offset') AS offset
    FROM expected e CROSS JOIN held h USING (parent_id, key)
    WHERE e.level != h.level AND e.id NOT IN _sims2_damaged AND h.id NOT IN _sims2_damaged GROUP BY e.id
)
SELECT id AS record_id, place ->> 'field' AS field, offset, level AS expected, actual,
       (SELECT address FROM records WHERE id = level_id) AS related_address,
       printf('a level of the texture "%s" should be %s, but is %s', substr(name, instr(name, '!') + 1), level, actual) AS message
FROM wrong
