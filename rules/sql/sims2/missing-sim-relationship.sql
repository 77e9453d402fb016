-- rule: sims2.missing-sim
-- severity: warning
-- needs: _sims2_neighborhoods
-- Relationships with a sim who is gone: a finding for each such sim, at the first of them.
WITH stray AS MATERIALIZED (
    SELECT e.neighborhood, e.record_id, e.instance, coalesce(owner.name, other.name) AS remaining,
           iif(owner.number IS NULL, e.instance >> 16, e.instance & 0xFFFF) AS missing
    FROM _sims2_neighborhoods h
    CROSS JOIN _sims2_entries e ON e.type = 'sims2.srel' AND e.neighborhood = h.id
    LEFT JOIN _sims2_sims owner ON owner.neighborhood = h.id AND owner.number = e.instance >> 16
    LEFT JOIN _sims2_sims other ON other.neighborhood = h.id AND other.number = e.instance & 0xFFFF
    WHERE h.knows_sims AND (owner.number IS NULL OR other.number IS NULL)
), by_missing_sim AS (
    SELECT record_id, missing, remaining, count(DISTINCT remaining) AS sims, min((remaining IS NULL) << 32 | instance)
    FROM stray GROUP BY neighborhood, missing
)
SELECT record_id, coalesce(remaining, printf('Sim 0x%04X', missing)) AS subject, printf('sim 0x%04X', missing) AS actual,
       CASE sims
           WHEN 0 THEN printf('A relationship is left between sim 0x%04X and someone else, and neither is in this neighborhood', missing)
           WHEN 1 THEN printf('%s has a relationship with someone who is not in this neighborhood (sim 0x%04X)', remaining, missing)
           ELSE printf('%s and %d more have a relationship with someone who is not in this neighborhood (sim 0x%04X)',
                       remaining, sims - 1, missing)
       END AS message
FROM by_missing_sim
