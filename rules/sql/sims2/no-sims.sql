-- rule: sims2.no-sims
-- severity: warning
-- needs: _sims2_neighborhoods
SELECT id AS record_id, iif(characters > 0, 'warning', 'note') AS severity, 'the sims are missing from the neighborhood' AS harm,
       printf('The neighborhood describes no sims, and has %d character %s', characters, iif(characters = 1, 'file', 'files')) AS message
FROM (
    SELECT h.id, (SELECT count(*) FROM _sims2_packages WHERE neighborhood = h.id AND role = 'character') AS characters
    FROM _sims2_neighborhoods h
    WHERE NOT h.knows_sims AND h.id NOT IN _sims2_damaged
)
