-- TPC-H query 10: returned item reporting.
SELECT
    c.c_custkey AS c_custkey,
    c.c_name AS c_name,
    SUM(l.l_extendedprice * (1 - l.l_discount)) AS revenue,
    c.c_acctbal AS c_acctbal,
    n.n_name AS n_name,
    c.c_address AS c_address,
    c.c_phone AS c_phone,
    c.c_comment AS c_comment
FROM customer AS c
JOIN orders AS o ON o.o_custkey = c.c_custkey
JOIN lineitem AS l ON l.l_orderkey = o.o_orderkey
JOIN nation AS n ON n.n_nationkey = c.c_nationkey
WHERE o.o_orderdate >= Date("1993-10-01")
    AND o.o_orderdate < Date("1994-01-01")
    AND l.l_returnflag = "R"
GROUP BY c.c_custkey, c.c_name, c.c_acctbal, c.c_phone, n.n_name, c.c_address, c.c_comment
ORDER BY revenue DESC
LIMIT 20;
