-- The day's revenue by category.
DECLARE $day AS String;
$orders = "//dwh/orders/" || $day;
$out = "//marts/category_revenue/" || $day;

INSERT INTO $out WITH TRUNCATE
SELECT category, SUM(o.total) AS revenue
FROM $orders AS o
JOIN `//dict/categories` AS c ON o.category_id = c.category_id
GROUP BY c.name AS category;
