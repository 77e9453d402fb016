-- The sims without a character file, and the file that each probably had. Sims and files are both numbered as they come into being,
-- so a sim's file lies as far from a neighbour's as the sim does from that neighbour.

-- needs: _sims2_sims WHERE NOT has_file

CREATE TABLE _sims2_fileless (neighborhood INTEGER, number INTEGER, file INTEGER, PRIMARY KEY (neighborhood, number)) WITHOUT ROWID;
INSERT INTO _sims2_fileless
WITH placed AS (
    SELECT neighborhood, number, file, has_file, row_number() OVER (PARTITION BY neighborhood ORDER BY number) AS place
    FROM _sims2_sims
    WHERE (file IS NOT NULL OR NOT has_file) AND neighborhood IN (SELECT neighborhood FROM _sims2_sims WHERE NOT has_file)
), runs AS (
    -- A run is a sim with a file, and those without one that come after, or before.
    SELECT *, count(file) OVER (PARTITION BY neighborhood ORDER BY place) AS run_after,
           count(file) OVER (PARTITION BY neighborhood ORDER BY place DESC) AS run_before
    FROM placed
), guessed AS (
    SELECT neighborhood, number, has_file,
           place + max(file - place) OVER (PARTITION BY neighborhood, run_after) AS by_earlier,
           place + max(file - place) OVER (PARTITION BY neighborhood, run_before) AS by_later
    FROM runs
), whole AS MATERIALIZED (
    SELECT neighborhood, file FROM _sims2_characters WHERE file IS NOT NULL
)
SELECT neighborhood, number, CASE
    WHEN by_earlier IS NOT NULL AND (neighborhood, by_earlier) NOT IN whole THEN by_earlier
    WHEN by_later >= 0 AND (neighborhood, by_later) NOT IN whole THEN by_later
END
FROM guessed WHERE NOT has_file;

-- Where the numbering of the files skips, in the neighborhoods that have such a sim.
CREATE TABLE _sims2_numbering_gaps AS
SELECT neighborhood, previous + 1 AS first, file - 1 AS last FROM (
    SELECT neighborhood, file, lag(file) OVER (PARTITION BY neighborhood ORDER BY file) AS previous
    FROM _sims2_character_files WHERE file IS NOT NULL AND neighborhood IN (SELECT neighborhood FROM _sims2_fileless)
) WHERE file > previous + 1;
