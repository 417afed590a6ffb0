-- TPC-H query 21: suppliers who kept orders waiting.
$late = SELECT l_orderkey, l_suppkey FROM lineitem WHERE l_receiptdate > l_commitdate;

-- An order has several suppliers exactly if its least and its greatest differ.
$several_supplied =
    SELECT l_orderkey FROM lineitem GROUP BY l_orderkey HAVING MIN(l_suppkey) != MAX(l_suppkey);
$several_late =
    SELECT l_orderkey FROM $late GROUP BY l_orderkey HAVING MIN(l_suppkey) != MAX(l_suppkey);

SELECT s.s_name AS s_name, COUNT(*) AS numwait
FROM supplier AS s
JOIN $late AS late ON late.l_suppkey = s.s_suppkey
JOIN orders AS o ON o.o_orderkey = late.l_orderkey
JOIN nation AS n ON n.n_nationkey = s.s_nationkey
LEFT SEMI JOIN $several_supplied AS supplied ON supplied.l_orderkey = late.l_orderkey
LEFT ONLY JOIN $several_late AS also_late ON also_late.l_orderkey = late.l_orderkey
WHERE o.o_orderstatus = "F" AND n.n_name = "SAUDI ARABIA"
GROUP BY s.s_name
ORDER BY numwait DESC, s_name
LIMIT 100;
