-- Distinct visitors of the week, by region.
PRAGMA Library("common.sql");
IMPORT common SYMBOLS $days_before;
DECLARE $day AS String;
$out = "//marts/active_users/" || $day;

INSERT INTO $out WITH TRUNCATE
SELECT region_id, COUNT(DISTINCT user_id) AS visitors
FROM RANGE(`//dwh/sessions`, $days_before($day, 6), $day)
GROUP BY region_id;
