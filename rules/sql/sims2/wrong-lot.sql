-- rule: sims2.wrong-lot
-- severity: warning
-- needs: _sims2_tokens
-- Lot kinds: 0 residential, 1 community, 3 Greek house.
WITH parts AS MATERIALIZED (
    SELECT r.parent_id AS package, id.value AS id
    FROM records r CROSS JOIN facts id ON id.record_id = r.id AND id.name = 'id' WHERE r.type = 'sims2.idno'
), judged AS (
    SELECT t.*, l.name, CASE
        WHEN t.token = 'Greek house membership' AND l.kind != 3 THEN 'is no Greek house'
        WHEN t.token = 'gravestone' AND l.kind NOT IN (0, 1) THEN 'is neither a residential nor a community lot'
        WHEN t.part != parts.id
            THEN printf('lies in part %d of the neighborhood, and the gravestone is addressed to part %d', parts.id, t.part)
    END AS fault
    FROM _sims2_tokens t
    CROSS JOIN _sims2_lots l ON l.neighborhood = t.neighborhood AND l.number = t.lot
    LEFT JOIN parts ON parts.package = l.package
    WHERE t.holder IS NOT NULL AND l.record_id NOT IN _sims2_damaged
)
SELECT record_id, holder AS subject, field, offset, printf('%s has a %s for "%s", which %s', holder, token, name, fault) AS message
FROM judged WHERE fault IS NOT NULL
