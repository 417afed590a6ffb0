-- The day's orders, with the category and the seller of each item.
DECLARE $day AS String;
$orders = "//logs/orders/1d/" || $day;
$out = "//dwh/orders/" || $day;

INSERT INTO $out WITH TRUNCATE
SELECT o.order_id AS order_id, o.user_id AS user_id, o.total AS total, i.category_id AS category_id, i.seller_id AS seller_id
FROM $orders AS o
JOIN `//dict/items` AS i ON o.item_id = i.item_id;
