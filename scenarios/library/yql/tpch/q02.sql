-- TPC-H query 2: minimum cost supplier.
$offers =
    SELECT
        ps.ps_partkey AS partkey,
        ps.ps_supplycost AS cost,
        s.s_acctbal AS s_acctbal,
        s.s_name AS s_name,
        s.s_address AS s_address,
        s.s_phone AS s_phone,
        s.s_comment AS s_comment,
        n.n_name AS n_name
    FROM partsupp AS ps
    JOIN supplier AS s ON s.s_suppkey = ps.ps_suppkey
    JOIN nation AS n ON n.n_nationkey = s.s_nationkey
    JOIN region AS r ON r.r_regionkey = n.n_regionkey
    WHERE r.r_name = "EUROPE";

$cheapest = SELECT partkey, MIN(cost) AS cost FROM $offers GROUP BY partkey;

SELECT
    offers.s_acctbal AS s_acctbal,
    offers.s_name AS s_name,
    offers.n_name AS n_name,
    p.p_partkey AS p_partkey,
    p.p_mfgr AS p_mfgr,
    offers.s_address AS s_address,
    offers.s_phone AS s_phone,
    offers.s_comment AS s_comment
FROM part AS p
JOIN $offers AS offers ON offers.partkey = p.p_partkey
JOIN $cheapest AS cheapest ON cheapest.partkey = offers.partkey AND cheapest.cost = offers.cost
WHERE p.p_size = 15 AND p.p_type LIKE "%BRASS"
ORDER BY s_acctbal DESC, n_name, s_name, p_partkey
LIMIT 100;
