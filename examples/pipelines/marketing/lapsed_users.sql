-- Users who have not ordered for a month.
PRAGMA Library("common.sql");
IMPORT common SYMBOLS $days_before;
DECLARE $day AS String;
$out = "//marts/lapsed/" || $day;

INSERT INTO $out WITH TRUNCATE
SELECT u.user_id AS user_id, u.email AS email
FROM `//dict/users` AS u
LEFT ONLY JOIN RANGE(`//logs/orders/1d`, $days_before($day, 29), $day) AS o ON u.user_id = o.user_id;
