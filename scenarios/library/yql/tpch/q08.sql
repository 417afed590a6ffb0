-- TPC-H query 8: national market share.
$all_nations =
    SELECT
        DateTime::GetYear(o.o_orderdate) AS o_year,
        l.l_extendedprice * (1 - l.l_discount) AS volume,
        n2.n_name AS nation
    FROM part AS p
    JOIN lineitem AS l ON l.l_partkey = p.p_partkey
    JOIN supplier AS s ON s.s_suppkey = l.l_suppkey
    JOIN orders AS o ON o.o_orderkey = l.l_orderkey
    JOIN customer AS c ON c.c_custkey = o.o_custkey
    JOIN nation AS n1 ON n1.n_nationkey = c.c_nationkey
    JOIN nation AS n2 ON n2.n_nationkey = s.s_nationkey
    JOIN region AS r ON r.r_regionkey = n1.n_regionkey
    WHERE r.r_name = "AMERICA"
        AND o.o_orderdate BETWEEN Date("1995-01-01") AND Date("1996-12-31")
        AND p.p_type = "ECONOMY ANODIZED STEEL";

SELECT o_year, SUM(IF(nation = "BRAZIL", volume, 0.0)) / SUM(volume) AS mkt_share
FROM $all_nations
GROUP BY o_year
ORDER BY o_year;
