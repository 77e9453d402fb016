-- rule: missing-file
-- severity: warning
-- needs: _sims2_packages
-- Characters and Lots side by side are a neighborhood's folder, which needs its main package.
WITH homes AS (
    SELECT home, min(address) FILTER (WHERE id > 0) AS first
    FROM _sims2_packages WHERE home IS NOT NULL
    GROUP BY home HAVING max(role = 'character') AND max(role = 'lot') AND NOT max(role = 'main' OR name LIKE '%_Neighborhood.package')
)
SELECT id AS record_id, substr(name, 1, instr(name, '_')) || 'Neighborhood.package' AS subject,
       printf('%s%sNeighborhood.package is absent or was not scanned, so the links between sims, households and lots were not checked',
              home, substr(name, 1, instr(name, '_'))) AS message
FROM _sims2_packages WHERE address IN (SELECT first FROM homes)
UNION ALL
-- The game goes by the name, so a copy whose original is gone does not stand in for it.
SELECT id, wanted, printf('%s%s is absent, and only its copy %s is there; if that is the right one, rename it', folder, wanted, name)
FROM (
    SELECT p.id, p.folder, p.name, (SELECT substr(min(name), 1, instr(min(name), '_')) || 'Neighborhood.package' FROM _sims2_packages
                                    WHERE neighborhood = h.id AND role = 'character') AS wanted
    FROM _sims2_neighborhoods h CROSS JOIN _sims2_packages p USING (id)
    WHERE p.name LIKE '%\_Neighborhood_%.package' ESCAPE '\' OR p.name LIKE '% %\_Neighborhood.package' ESCAPE '\'
) renamed
WHERE wanted IS NOT NULL AND NOT EXISTS (SELECT 1 FROM _sims2_packages WHERE folder = renamed.folder AND name = renamed.wanted)
