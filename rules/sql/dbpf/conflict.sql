-- rule: dbpf.conflict
-- severity: warning
-- needs: _dbpf_mods
-- One key with different bytes in two mods of one folder: a finding for each file that loses to another.
WITH contests AS (
    SELECT row_number() OVER () AS contest, json_group_array(r.id) AS ids
    FROM _dbpf_mods m CROSS JOIN _records r ON r.id > m.id << 24 AND r.id < (m.id + 1) << 24
    -- A deletion marker has no hash.
    WHERE m.priority IS NOT NULL AND m.copy_of IS NULL AND r.parent_id = m.id << 24 AND r.hash IS NOT NULL
      -- Directories, name maps, manifests and tools' stamps say nothing to the game, or are merged by it.
      AND substr(r.key, 1, 8) NOT IN ('E86B1EEF', '0166038C', '73E93EEB', '7FB6AD8A', '6BF15BBE', '01357924')
    GROUP BY r.key, m.root
    HAVING min(r.hash) != max(r.hash) AND r.key GLOB '????????-????????-????????*' AND r.key NOT GLOB '*[^0-9A-F-]*'
       -- What the exporters of The Sims 3 and the Lot Editor of SimCity 4 put into every package.
       AND r.key NOT IN ('00B2D882-00000000-0F143CAC-75F8F21E', '00B2D882-00000000-744AE422-8BBC4B03', '044AE110-02000000-00000000',
                         '6BE74C60-6BE74C60-00000001')
), holders AS (
    SELECT r.id, r.key, r.hash, o.id AS file_id, first_value(r.id) OVER by_strength AS winning_id,
           first_value(r.hash) OVER by_strength AS winning_hash
    FROM contests CROSS JOIN json_each(ids) each
    CROSS JOIN _records r ON r.id = each.value
    CROSS JOIN _dbpf_load_order o ON o.id = r.id >> 24
    WINDOW by_strength AS (PARTITION BY contest ORDER BY o.priority DESC, o.first_wins, o.last_wins DESC)
), clashes AS (
    SELECT id, file_id, winning_id, row_number() OVER (PARTITION BY file_id, winning_id >> 24 ORDER BY key) AS place
    FROM holders WHERE hash != winning_hash
), pairs AS (
    SELECT id, file_id, winning_id, min(place), count(*) AS resources,
           group_concat(iif(place <= 3, (
               SELECT iif(r.type = 'dbpf.entry', 'resource', substr(r.type, instr(r.type, '.') + 1)) || ' '
                      || iif(r.name != '', '"' || r.name || '"', r.key)
               FROM records r WHERE r.id = clashes.id), NULL), ', ' ORDER BY place) AS examples
    FROM clashes GROUP BY file_id, winning_id >> 24
)
SELECT pairs.id AS record_id, iif(winner.priority > loser.priority, 'note', 'warning') AS severity,
       printf('%s and %s', loser.name, winner.name) AS subject, (SELECT address FROM records WHERE id = winning_id) AS related_address,
       printf('%s %s, and overrides %,d %s of %s: %s%s', winner.address, CASE
                  WHEN winner.priority > loser.priority THEN 'wins, as it has the higher priority'
                  WHEN winner.game = 'sims3' THEN 'probably wins, as it loads first'
                  WHEN winner.game = 'sims4' THEN 'wins, as it loads first'
                  ELSE 'wins, as it loads later'
              END, resources, iif(resources = 1, 'resource', 'resources'), loser.address, examples,
              iif(resources > 3, printf(' and %,d more', resources - 3), '')) AS message
FROM pairs CROSS JOIN _dbpf_load_order loser ON loser.id = pairs.file_id CROSS JOIN _dbpf_load_order winner ON winner.id = winning_id >> 24
