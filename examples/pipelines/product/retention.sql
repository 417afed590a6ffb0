-- How many of the visitors of a week ago came back today.
PRAGMA Library("common.sql");
IMPORT common SYMBOLS $days_before;
DECLARE $day AS String;
$today = "//dwh/sessions/" || $day;
$earlier = "//dwh/sessions/" || $days_before($day, 7);

SELECT COUNT(*) AS returned
FROM $earlier AS earlier
LEFT SEMI JOIN $today AS today ON earlier.user_id = today.user_id;
