-- TPC-H query 20: potential part promotion.
$forest = SELECT p_partkey FROM part WHERE p_name LIKE "forest%";

$shipped =
    SELECT l_partkey, l_suppkey, SUM(l_quantity) AS quantity
    FROM lineitem
    WHERE l_shipdate >= Date("1994-01-01") AND l_shipdate < Date("1995-01-01")
    GROUP BY l_partkey, l_suppkey;

$overstocked =
    SELECT ps.ps_suppkey AS ps_suppkey
    FROM partsupp AS ps
    LEFT SEMI JOIN $forest AS forest ON forest.p_partkey = ps.ps_partkey
    JOIN $shipped AS shipped ON shipped.l_partkey = ps.ps_partkey AND shipped.l_suppkey = ps.ps_suppkey
    WHERE ps.ps_availqty > 0.5 * shipped.quantity;

SELECT s.s_name AS s_name, s.s_address AS s_address
FROM supplier AS s
JOIN nation AS n ON n.n_nationkey = s.s_nationkey
WHERE n.n_name = "CANADA" AND s.s_suppkey IN $overstocked
ORDER BY s_name;
