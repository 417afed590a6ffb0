-- TPC-H query 12: shipping modes and order priority.
$is_high = ($priority) -> ($priority IN ("1-URGENT", "2-HIGH"));

SELECT
    l.l_shipmode AS l_shipmode,
    COUNT_IF($is_high(o.o_orderpriority)) AS high_line_count,
    COUNT_IF(NOT $is_high(o.o_orderpriority)) AS low_line_count
FROM orders AS o
JOIN lineitem AS l ON l.l_orderkey = o.o_orderkey
WHERE l.l_shipmode IN ("MAIL", "SHIP")
    AND l.l_commitdate < l.l_receiptdate
    AND l.l_shipdate < l.l_commitdate
    AND l.l_receiptdate >= Date("1994-01-01")
    AND l.l_receiptdate < Date("1995-01-01")
GROUP BY l.l_shipmode
ORDER BY l_shipmode;
