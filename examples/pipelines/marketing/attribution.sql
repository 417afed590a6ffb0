-- The revenue of the visitors whom each channel brought this week.
PRAGMA Library("common.sql");
IMPORT common SYMBOLS $days_before;
DECLARE $day AS String;
$first = $days_before($day, 6);
$touched = SELECT user_id, SOME(channel) AS channel FROM RANGE(`//dwh/clicks`, $first, $day) GROUP BY user_id;
$out = "//marts/attribution/" || $day;

INSERT INTO $out WITH TRUNCATE
SELECT channel, SUM(o.total) AS revenue
FROM RANGE(`//logs/orders/1d`, $first, $day) AS o
JOIN $touched AS t ON o.user_id = t.user_id
GROUP BY t.channel AS channel;
