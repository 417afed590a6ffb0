-- The week's hits by the visitor's segment.
PRAGMA Library("common.sql");
IMPORT common SYMBOLS $days_before, $hits;
DECLARE $day AS String;
$out = "//marts/segment_traffic/" || $day;

INSERT INTO $out WITH TRUNCATE
SELECT segment, COUNT(*) AS hits
FROM $hits($days_before($day, 6), $day) AS h
JOIN `//dict/users` AS u ON h.user_id = u.user_id
GROUP BY u.segment AS segment;
