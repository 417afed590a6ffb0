-- TPC-H query 19: discounted revenue.
SELECT SUM(l.l_extendedprice * (1 - l.l_discount)) AS revenue
FROM lineitem AS l
JOIN part AS p ON p.p_partkey = l.l_partkey
WHERE l.l_shipmode IN ("AIR", "AIR REG")
    AND l.l_shipinstruct = "DELIVER IN PERSON"
    AND ((p.p_brand = "Brand#12"
            AND p.p_container IN ("SM CASE", "SM BOX", "SM PACK", "SM PKG")
            AND l.l_quantity BETWEEN 1 AND 11
            AND p.p_size BETWEEN 1 AND 5)
        OR (p.p_brand = "Brand#23"
            AND p.p_container IN ("MED BAG", "MED BOX", "MED PKG", "MED PACK")
            AND l.l_quantity BETWEEN 10 AND 20
            AND p.p_size BETWEEN 1 AND 10)
        OR (p.p_brand = "Brand#34"
            AND p.p_container IN ("LG CASE", "LG BOX", "LG PACK", "LG PKG")
            AND l.l_quantity BETWEEN 20 AND 30
            AND p.p_size BETWEEN 1 AND 15));
