-- TPC-H query 14: promotion effect.
SELECT
    100.0 * SUM(IF(p.p_type LIKE "PROMO%", l.l_extendedprice * (1 - l.l_discount), 0.0))
        / SUM(l.l_extendedprice * (1 - l.l_discount)) AS promo_revenue
FROM lineitem AS l
JOIN part AS p ON p.p_partkey = l.l_partkey
WHERE l.l_shipdate >= Date("1995-09-01") AND l.l_shipdate < Date("1995-10-01");
