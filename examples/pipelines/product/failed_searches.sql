-- The phrases that most often find nothing.
DECLARE $day AS String;
$searches = "//dwh/searches/" || $day;

SELECT phrase, empty FROM $searches ORDER BY empty DESC LIMIT 500;
