-- TPC-H query 13: customer distribution.
$ordinary = SELECT o_orderkey, o_custkey FROM orders WHERE o_comment NOT LIKE "%special%requests%";

$c_orders =
    SELECT c.c_custkey AS c_custkey, COUNT(o.o_orderkey) AS c_count
    FROM customer AS c
    LEFT JOIN $ordinary AS o ON o.o_custkey = c.c_custkey
    GROUP BY c.c_custkey;

SELECT c_count, COUNT(*) AS custdist
FROM $c_orders
GROUP BY c_count
ORDER BY custdist DESC, c_count DESC;
