-- TPC-H query 22: global sales opportunity.
$customers =
    SELECT c_custkey, c_acctbal, Substring(c_phone, 0, 2) AS cntrycode
    FROM customer
    WHERE Substring(c_phone, 0, 2) IN ("13", "31", "23", "29", "30", "18", "17");

$average = SELECT AVG(c_acctbal) FROM $customers WHERE c_acctbal > 0.0;

SELECT c.cntrycode AS cntrycode, COUNT(*) AS numcust, SUM(c.c_acctbal) AS totacctbal
FROM $customers AS c
LEFT ONLY JOIN orders AS o ON o.o_custkey = c.c_custkey
WHERE c.c_acctbal > $average
GROUP BY c.cntrycode
ORDER BY cntrycode;
