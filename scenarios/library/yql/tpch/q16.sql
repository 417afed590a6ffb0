-- TPC-H query 16: parts/supplier relationship.
$blamed = SELECT s_suppkey FROM supplier WHERE s_comment LIKE "%Customer%Complaints%";

SELECT
    p.p_brand AS p_brand,
    p.p_type AS p_type,
    p.p_size AS p_size,
    COUNT(DISTINCT ps.ps_suppkey) AS supplier_cnt
FROM partsupp AS ps
JOIN part AS p ON p.p_partkey = ps.ps_partkey
WHERE p.p_brand != "Brand#45"
    AND p.p_type NOT LIKE "MEDIUM POLISHED%"
    AND p.p_size IN (49, 14, 23, 45, 19, 3, 36, 9)
    AND ps.ps_suppkey NOT IN $blamed
GROUP BY p.p_brand, p.p_type, p.p_size
ORDER BY supplier_cnt DESC, p_brand, p_type, p_size;
