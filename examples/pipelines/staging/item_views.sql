-- How often each item was seen.
PRAGMA Library("common.sql");
IMPORT common SYMBOLS $hits;
DECLARE $day AS String;
$out = "//dwh/item_views/" || $day;

INSERT INTO $out WITH TRUNCATE
SELECT item_id, COUNT(*) AS views
FROM $hits($day, $day)
WHERE item_id IS NOT NULL
GROUP BY item_id;
