-- rule: sims2.self-reference
-- severity: warning
-- needs: _sims2_neighborhoods
SELECT t.record_id, 'warning' AS severity, s.name AS subject, t.field, t.offset, printf('%s is their own %s', s.name, t.kind) AS message
FROM _sims2_ties t CROSS JOIN _sims2_sims s ON s.neighborhood = t.neighborhood AND s.number = t.sim
WHERE t.sim = t.other
UNION ALL
-- A note, as the game has been seen to write one.
SELECT l.record_id, 'note', s.name, 'values[]', NULL, printf('%s has a relationship with themselves that is not blank', s.name)
FROM _sims2_sims s
CROSS JOIN _sims2_links l ON l.type = 'sims2.srel' AND l.neighborhood = s.neighborhood AND l.instance = s.number << 16 | s.number
WHERE l.name = 'feelings_for_self'
