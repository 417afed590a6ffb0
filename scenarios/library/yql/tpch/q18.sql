-- TPC-H query 18: large volume customer.
$large = SELECT l_orderkey FROM lineitem GROUP BY l_orderkey HAVING SUM(l_quantity) > 300;

SELECT
    c.c_name AS c_name,
    c.c_custkey AS c_custkey,
    o.o_orderkey AS o_orderkey,
    o.o_orderdate AS o_orderdate,
    o.o_totalprice AS o_totalprice,
    SUM(l.l_quantity) AS quantity
FROM customer AS c
JOIN orders AS o ON o.o_custkey = c.c_custkey
JOIN lineitem AS l ON l.l_orderkey = o.o_orderkey
WHERE o.o_orderkey IN $large
GROUP BY c.c_name, c.c_custkey, o.o_orderkey, o.o_orderdate, o.o_totalprice
ORDER BY o_totalprice DESC, o_orderdate
LIMIT 100;
