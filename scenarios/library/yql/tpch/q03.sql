-- TPC-H query 3: shipping priority.
$day = Date("1995-03-15");

SELECT
    l.l_orderkey AS l_orderkey,
    SUM(l.l_extendedprice * (1 - l.l_discount)) AS revenue,
    o.o_orderdate AS o_orderdate,
    o.o_shippriority AS o_shippriority
FROM customer AS c
JOIN orders AS o ON o.o_custkey = c.c_custkey
JOIN lineitem AS l ON l.l_orderkey = o.o_orderkey
WHERE c.c_mktsegment = "BUILDING"
    AND o.o_orderdate < $day
    AND l.l_shipdate > $day
GROUP BY l.l_orderkey, o.o_orderdate, o.o_shippriority
ORDER BY revenue DESC, o_orderdate
LIMIT 10;
