-- rule: sims2.newer-game
-- severity: note
-- needs: _sims2_neighborhoods
SELECT record_id, '1.18' AS expected, value AS actual,
       printf('The neighborhood was saved by version %s of the game; the newest known is 1.18', value) AS message
FROM _sims2_links
WHERE type = 'sims2.vers' AND name = 'game_version'
  AND (CAST(value AS INTEGER), CAST(substr(value, instr(value, '.') + 1) AS INTEGER)) > (1, 18)
