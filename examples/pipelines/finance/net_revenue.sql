-- Revenue after refunds, over the 24 days in which an order can be returned.
PRAGMA Library("common.sql");
IMPORT common SYMBOLS $days_before;
DECLARE $day AS String;
$first = $days_before($day, 23);
$out = "//marts/net_revenue/" || $day;

INSERT INTO $out WITH TRUNCATE
SELECT o.order_id AS order_id, o.total - COALESCE(r.amount, 0) AS net
FROM RANGE(`//logs/orders/1d`, $first, $day) AS o
LEFT JOIN RANGE(`//logs/refunds/1d`, $first, $day) AS r ON o.order_id = r.order_id;
