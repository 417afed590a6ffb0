-- TPC-H query 11: important stock identification.
$stock =
    SELECT ps.ps_partkey AS ps_partkey, ps.ps_supplycost * ps.ps_availqty AS worth
    FROM partsupp AS ps
    JOIN supplier AS s ON s.s_suppkey = ps.ps_suppkey
    JOIN nation AS n ON n.n_nationkey = s.s_nationkey
    WHERE n.n_name = "GERMANY";

$threshold = SELECT SUM(worth) * 0.0001 FROM $stock;

SELECT ps_partkey, SUM(worth) AS value
FROM $stock
GROUP BY ps_partkey
HAVING SUM(worth) > $threshold
ORDER BY value DESC;
