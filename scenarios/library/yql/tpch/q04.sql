-- TPC-H query 4: order priority checking.
$late = SELECT l_orderkey FROM lineitem WHERE l_commitdate < l_receiptdate;

SELECT o.o_orderpriority AS o_orderpriority, COUNT(*) AS order_count
FROM orders AS o
LEFT SEMI JOIN $late AS late ON late.l_orderkey = o.o_orderkey
WHERE o.o_orderdate >= Date("1993-07-01") AND o.o_orderdate < Date("1993-10-01")
GROUP BY o.o_orderpriority
ORDER BY o_orderpriority;
