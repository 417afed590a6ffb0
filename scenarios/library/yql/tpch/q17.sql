-- TPC-H query 17: small-quantity-order revenue.
$usual = SELECT l_partkey, AVG(l_quantity) AS quantity FROM lineitem GROUP BY l_partkey;

SELECT SUM(l.l_extendedprice) / 7.0 AS avg_yearly
FROM lineitem AS l
JOIN part AS p ON p.p_partkey = l.l_partkey
JOIN $usual AS usual ON usual.l_partkey = p.p_partkey
WHERE p.p_brand = "Brand#23"
    AND p.p_container = "MED BOX"
    AND l.l_quantity < 0.2 * usual.quantity;
