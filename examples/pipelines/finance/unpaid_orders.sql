-- Orders of the last three days that no payment matches.
PRAGMA Library("common.sql");
IMPORT common SYMBOLS $days_before;
DECLARE $day AS String;
$first = $days_before($day, 2);
$out = "//marts/unpaid/" || $day;

INSERT INTO $out WITH TRUNCATE
SELECT o.order_id AS order_id, o.total AS total
FROM RANGE(`//logs/orders/1d`, $first, $day) AS o
LEFT ONLY JOIN RANGE(`//logs/payments/1d`, $first, $day) AS p ON o.order_id = p.order_id;
