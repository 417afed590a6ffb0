-- What each seller is owed for the week.
PRAGMA Library("common.sql");
IMPORT common SYMBOLS $days_before;
DECLARE $day AS String;
$out = "//marts/payouts/" || $day;

INSERT INTO $out WITH TRUNCATE
SELECT seller_id, SUM(o.total * (1 - s.commission)) AS owed
FROM RANGE(`//dwh/orders`, $days_before($day, 6), $day) AS o
JOIN `//dict/sellers` AS s ON o.seller_id = s.seller_id
GROUP BY o.seller_id AS seller_id;
