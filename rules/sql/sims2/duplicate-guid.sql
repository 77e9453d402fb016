-- rule: sims2.duplicate-guid
-- severity: warning
-- needs: _sims2_objects
-- Among the character files of one folder, and among mods: a finding for each file that shares GUIDs with the last.
WITH contests AS (
    SELECT o.record_id AS winner, json_group_array(o.record_id) AS ids, max(upper(p.address) || p.address)
    FROM _sims2_objects o CROSS JOIN _sims2_packages p ON p.id = o.package LEFT JOIN _sims2_mods m ON m.id = p.id
    WHERE o.guid != 0 AND (p.role = 'character' OR (m.id IS NOT NULL AND m.copy_of IS NULL))
    GROUP BY o.guid, iif(p.role = 'character', p.folder, m.shelf) HAVING count(*) > 1
), pairs AS (
    SELECT min(loser.record_id) AS record_id, loser.package, loser.guid, loser.name, count(DISTINCT loser.guid) AS guids,
           winner.package AS other_package, winner.name AS other_name, theirs.address AS related_address
    FROM contests c CROSS JOIN json_each(c.ids) each
    CROSS JOIN _sims2_objects loser ON loser.record_id = each.value
    CROSS JOIN _sims2_objects winner ON winner.record_id = c.winner
    CROSS JOIN records ours ON ours.id = loser.record_id
    CROSS JOIN records theirs ON theirs.id = winner.record_id
    -- Two definitions under one shared key are one object that both override, which is for sims2.conflict to judge.
    WHERE loser.package != winner.package AND (ours.key != theirs.key OR substr(ours.key, 10, 8) = 'FFFFFFFF')
    GROUP BY loser.package, winner.package
)
SELECT record_id, coalesce(pairs.name, p.name) AS subject, 'guid' AS field, printf('GUID 0x%08X', guid) AS actual, related_address,
       printf('%s%s and %s%s have the same GUID, 0x%08X%s',
              p.address, coalesce(' (' || pairs.name || ')', ''), other.address, coalesce(' (' || other_name || ')', ''),
              guid, iif(guids > 1, printf(', and share %d more', guids - 1), '')) AS message
FROM pairs CROSS JOIN _sims2_packages p ON p.id = pairs.package CROSS JOIN _sims2_packages other ON other.id = other_package
