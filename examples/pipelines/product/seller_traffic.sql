-- The week's views of each seller's items.
PRAGMA Library("common.sql");
IMPORT common SYMBOLS $days_before, $hits;
DECLARE $day AS String;
$out = "//marts/seller_traffic/" || $day;

INSERT INTO $out WITH TRUNCATE
SELECT seller_id, COUNT(*) AS views
FROM $hits($days_before($day, 6), $day) AS h
JOIN `//dict/items` AS i ON h.item_id = i.item_id
GROUP BY i.seller_id AS seller_id;
