-- One row for each visitor of the day.
PRAGMA Library("common.sql");
IMPORT common SYMBOLS $hits;
DECLARE $day AS String;
$out = "//dwh/sessions/" || $day;

INSERT INTO $out WITH TRUNCATE
SELECT user_id, MIN(ts) AS started, MAX(ts) - MIN(ts) AS seconds, COUNT(*) AS hits, SOME(region_id) AS region_id
FROM $hits($day, $day)
GROUP BY user_id;
