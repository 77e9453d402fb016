-- rule: sims2.lot-mismatch
-- severity: warning
-- needs: _sims2_neighborhoods
-- Sims saved on a lot whose number the neighborhood has given to no one, or to someone else.
WITH present AS MATERIALIZED (
    SELECT r.id AS record_id, coalesce(r.name, 'A sim') AS name, p.neighborhood, coalesce(p.title, p.name) AS lot,
           sim.value AS number, guid.value AS guid
    FROM records r
    CROSS JOIN facts sim ON sim.record_id = r.id AND sim.name = 'sim'
    CROSS JOIN facts guid ON guid.record_id = r.id AND guid.name = 'guid'
    CROSS JOIN _sims2_packages p ON p.id = r.parent_id
    CROSS JOIN _sims2_neighborhoods h ON h.id = p.neighborhood
    CROSS JOIN _sims2_lot_files f ON f.neighborhood = h.id AND f.package = p.id
    CROSS JOIN _sims2_lots l ON l.neighborhood = h.id AND l.number = f.number
    WHERE r.type = 'sims2.pers' AND h.knows_sims AND guid.value NOT IN _sims2_built_in
)
SELECT p.record_id, p.lot AS subject, printf('sim 0x%04X', p.number) AS actual,
       printf('%s is saved in %s as sim 0x%04X, %s', p.name, p.lot, p.number,
              iif(s.number IS NULL, 'who is not in this neighborhood', 'but that is the number of ' || s.name)) AS message
FROM present p LEFT JOIN _sims2_sims s USING (neighborhood, number)
WHERE s.number IS NULL OR s.guid != p.guid AND s.record_id NOT IN _sims2_damaged
