-- The ten cities that spend the most.
SELECT u.city AS city, SUM(e.amount) AS revenue
FROM events AS e
JOIN users AS u ON e.user_id = u.id
GROUP BY u.city
ORDER BY revenue DESC
LIMIT 10;
