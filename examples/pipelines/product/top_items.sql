-- The ten most viewed items of each category.
DECLARE $day AS String;
$views = "//dwh/item_views/" || $day;
$ranked =
    SELECT i.category_id AS category_id, v.item_id AS item_id,
        ROW_NUMBER() OVER (PARTITION BY i.category_id ORDER BY v.views DESC) AS place
    FROM $views AS v
    JOIN `//dict/items` AS i ON v.item_id = i.item_id;
$out = "//marts/top_items/" || $day;

INSERT INTO $out WITH TRUNCATE
SELECT * FROM $ranked WHERE place <= 10;
