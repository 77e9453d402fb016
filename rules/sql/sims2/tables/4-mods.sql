-- The packages outside neighborhoods. Each is compared with the others on its shelf.
-- Files are taken to load in the order of upper(address).

-- needs: _sims2_packages WHERE role = 'mod'

CREATE TABLE _sims2_mods (
    id INTEGER PRIMARY KEY, shelf INTEGER,
    copy_of INTEGER -- the identical file that loads last, which stands for this one in the other rules
);
INSERT INTO _sims2_mods (id, shelf)
SELECT p.id, f.shelf
FROM _sims2_packages p CROSS JOIN facts game ON game.record_id = p.id AND game.name = 'game' CROSS JOIN _sims2_folders f USING (folder)
WHERE p.role = 'mod' AND game.value = 'sims2'
  AND NOT f.is_install; -- the game's own packages override each other by design

-- needs: _sims2_mods

-- A large package is not read whole and has no hash. If another has its size, its entries stand in.
WITH whole AS NOT MATERIALIZED (
    SELECT m.id, r.size, r.hash FROM _sims2_mods m CROSS JOIN _records r ON r.id = m.id WHERE m.id NOT IN _sims2_damaged
), large AS MATERIALIZED (
    SELECT id FROM (SELECT id, count(*) OVER (PARTITION BY size) AS alike FROM whole WHERE hash IS NULL) WHERE alike > 1
), contents (id, content) AS (
    SELECT id, hash FROM whole WHERE hash IS NOT NULL
    UNION ALL
    SELECT r.parent_id, group_concat(r.key || coalesce(r.hash, r.id))
    FROM (SELECT 1 FROM large LIMIT 1) CROSS JOIN records r
    WHERE r.parent_id IN large GROUP BY r.parent_id
), twins AS (
    SELECT p.id, first_value(p.id) OVER (PARTITION BY same.first, m.shelf ORDER BY upper(p.address) DESC, p.address DESC) AS last
    FROM (SELECT min(id) AS first, json_group_array(id) AS ids FROM contents GROUP BY content HAVING count(*) > 1) same
    CROSS JOIN json_each(same.ids) each CROSS JOIN _sims2_mods m ON m.id = each.value CROSS JOIN _sims2_packages p ON p.id = m.id
)
UPDATE _sims2_mods AS m SET copy_of = twins.last FROM twins WHERE m.id = twins.id AND twins.id != twins.last;

-- needs: _sims2_content_folders

-- The Downloads folders on disk that are this game's, by their place or by what they hold.
CREATE TABLE _sims2_downloads (folder TEXT PRIMARY KEY, shelf INTEGER, in_game_folder INTEGER, mods INTEGER) WITHOUT ROWID;
INSERT INTO _sims2_downloads
SELECT c.folder, s.id, c.in_game_folder, coalesce(held.mods, 0)
FROM _sims2_content_folders c CROSS JOIN _sims2_shelves s ON s.game_folder = c.parent
LEFT JOIN (SELECT shelf, count(*) AS mods FROM _sims2_mods WHERE EXISTS (SELECT 1 FROM _sims2_content_folders) GROUP BY shelf) held
    ON held.shelf = s.id
WHERE c.is_downloads AND s.on_disk AND (c.in_game_folder OR held.mods > 0);
