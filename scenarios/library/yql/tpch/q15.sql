-- TPC-H query 15: top supplier.
$revenue =
    SELECT l_suppkey AS supplier_no, SUM(l_extendedprice * (1 - l_discount)) AS total_revenue
    FROM lineitem
    WHERE l_shipdate >= Date("1996-01-01") AND l_shipdate < Date("1996-04-01")
    GROUP BY l_suppkey;

$best = SELECT MAX(total_revenue) FROM $revenue;

SELECT
    s.s_suppkey AS s_suppkey,
    s.s_name AS s_name,
    s.s_address AS s_address,
    s.s_phone AS s_phone,
    revenue.total_revenue AS total_revenue
FROM supplier AS s
JOIN $revenue AS revenue ON revenue.supplier_no = s.s_suppkey
WHERE revenue.total_revenue = $best
ORDER BY s_suppkey;
