-- The assortment in the order that the search index loads it. The loader can take only so many writers.
PRAGMA yt.UserSlots = '20';

INSERT INTO `//export/items` WITH TRUNCATE
SELECT category_id, item_id, title FROM `//dict/items` ORDER BY category_id, item_id;
