-- What people searched for, and how often they found nothing.
DECLARE $day AS String;
$searches = "//logs/searches/1d/" || $day;
$out = "//dwh/searches/" || $day;

INSERT INTO $out WITH TRUNCATE
SELECT phrase, COUNT(*) AS asked, COUNT_IF(results = 0) AS empty
FROM $searches
GROUP BY phrase;
