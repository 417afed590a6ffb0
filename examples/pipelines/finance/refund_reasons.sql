-- Why goods came back this month.
PRAGMA Library("common.sql");
IMPORT common SYMBOLS $days_before;
DECLARE $day AS String;

SELECT reason, COUNT(*) AS refunds, SUM(amount) AS amount
FROM RANGE(`//logs/refunds/1d`, $days_before($day, 29), $day)
GROUP BY reason
ORDER BY amount DESC;
