-- rule: sims2.conflict
-- severity: warning
-- needs: _sims2_mods
-- One key with different bytes in two mods: a finding for each pair of files, at the one that loses.
WITH contests AS (
    SELECT row_number() OVER () AS contest, json_group_array(r.id) AS ids
    FROM (SELECT 1 FROM _sims2_mods LIMIT 1) -- with no mods, no record is read
    CROSS JOIN _records r
    CROSS JOIN _sims2_mods m ON m.id = r.parent_id
    -- Group FFFFFFFF is private to its package, and the game merges name maps.
    WHERE substr(r.key, 10, 8) != 'FFFFFFFF' AND instr(r.key, '~') = 0 AND m.copy_of IS NULL
      AND r.kind NOT IN (SELECT id FROM _kinds WHERE type IN ('dbpf.directory', 'sims2.nmap', 'sims2.ptbp') OR type LIKE 'template.%')
    GROUP BY m.shelf, r.key HAVING count(*) > 1
), holders AS MATERIALIZED (
    SELECT contest, r.id, r.parent_id AS package, r.key, r.hash, r.type,
           row_number() OVER (PARTITION BY contest ORDER BY upper(p.address) DESC, p.address DESC) AS from_last
    FROM contests CROSS JOIN json_each(ids) each
    CROSS JOIN records r ON r.id = each.value
    CROSS JOIN _sims2_packages p ON p.id = r.parent_id
), clashes AS (
    -- Comparing a file with the eight that load last, and not with all, keeps the work linear.
    SELECT loser.*, winner.package AS winner, winner.id AS winning_id,
           loser.type IN ('sims2.tprp', 'sims2.trcn', 'sims2.tree') AS is_label
    FROM holders loser CROSS JOIN (SELECT * FROM holders WHERE from_last <= 8 LIMIT -1) winner USING (contest)
    WHERE winner.from_last < loser.from_last AND winner.hash != loser.hash
), ranked AS (
    SELECT *, row_number() OVER (PARTITION BY package, winner ORDER BY is_label, key) AS place FROM clashes
), pairs AS (
    SELECT id, package, winner, winning_id, is_label, min(place), count(*) AS resources,
           group_concat(iif(place <= 3, (
               SELECT iif(r.type = 'dbpf.entry', 'resource', upper(substr(r.type, length('sims2.') + 1))) || ' '
                      || iif(r.name != '', '"' || r.name || '"', r.key)
               FROM records r WHERE r.id = ranked.id), NULL), ', ' ORDER BY place) AS examples
    FROM ranked GROUP BY package, winner
)
SELECT pairs.id AS record_id, iif(is_label, 'note', 'warning') AS severity, printf('%s and %s', loser.name, winner.name) AS subject,
       (SELECT address FROM records WHERE id = winning_id) AS related_address,
       printf('%s loads later and overrides %d %s of %s: %s%s', winner.address, resources, iif(resources = 1, 'resource', 'resources'),
              loser.address, examples, iif(resources > 3, printf(' and %d more', resources - 3), '')) AS message
FROM pairs CROSS JOIN _sims2_packages loser ON loser.id = pairs.package CROSS JOIN _sims2_packages winner ON winner.id = pairs.winner
