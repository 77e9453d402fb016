-- rule: sims2.memory-subject
-- severity: note
-- needs: _sims2_neighborhoods
-- One finding for a neighborhood, as healthy ones have these by the hundred.
SELECT m.record_id, m.field, min(m.offset) AS offset, count(*) AS actual,
       printf('%s no number or the wrong one for the sim %s about; the first is %s''s memory of %s',
              iif(count(*) = 1, '1 memory has', count(*) || ' memories have'), iif(count(*) = 1, 'it is', 'they are'),
              m.name, s.name) AS message
FROM _sims2_memories m CROSS JOIN _sims2_sims s ON s.neighborhood = m.neighborhood AND s.guid = m.subject_guid
WHERE m.subject_sim IS NOT s.number
GROUP BY m.record_id
