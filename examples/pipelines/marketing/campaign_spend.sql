-- The hundred dearest campaigns of the month.
PRAGMA Library("common.sql");
IMPORT common SYMBOLS $days_before;
DECLARE $day AS String;

SELECT campaign_id, SUM(cost) AS spent
FROM RANGE(`//logs/ad_clicks/1d`, $days_before($day, 29), $day)
GROUP BY campaign_id
ORDER BY spent DESC
LIMIT 100;
