-- A made-up freight company, for the recorded join cases. Only memos is never merged.
CREATE DATABASE freight;
USE freight;
SET max_threads = 1, max_insert_threads = 1;

CREATE TABLE ports (id UInt32, region UInt8, name String, kind Enum8('sea' = 1, 'air' = 2, 'rail' = 5)) ENGINE = MergeTree ORDER BY id;
INSERT INTO ports SELECT number, number % 12, concat('p', toString(number)), ['sea', 'air', 'rail'][number % 3 + 1] FROM numbers(300);
OPTIMIZE TABLE ports FINAL;

CREATE TABLE clients (id UInt32, port_id UInt32, tier LowCardinality(String), name String, credit Decimal(10, 2), rating Nullable(Int32)) ENGINE = MergeTree ORDER BY id;
INSERT INTO clients SELECT number, number % 300, concat('t', toString(number % 4)), concat('c', toString(number)), number % 900, if(number % 5 = 0, NULL, number % 11) FROM numbers(40000);
OPTIMIZE TABLE clients FINAL;

CREATE TABLE trips (id UInt32, client_id UInt32, port_id UInt32, day Date, km Float64, note String) ENGINE = MergeTree PARTITION BY toYear(day) ORDER BY id;
INSERT INTO trips SELECT number, cityHash64(number) % 40000, number % 250, toDate('2023-01-01') + intDiv(number, 300), number % 5000, concat('n', toString(number % 70)) FROM numbers(240000);
OPTIMIZE TABLE trips FINAL;

CREATE TABLE crates (trip_id UInt32, slot UInt8, kg Int64, client_id Int64, label String) ENGINE = MergeTree ORDER BY (trip_id, slot);
INSERT INTO crates SELECT intDiv(number, 3), number % 3, cityHash64(number) % 800, number % 30000, concat('l', toString(number % 9000)) FROM numbers(720000);
OPTIMIZE TABLE crates FINAL;

CREATE TABLE memos (trip_id UInt32, port_id UInt32, stars UInt8) ENGINE = MergeTree ORDER BY trip_id;
INSERT INTO memos SELECT number * 2, number % 300, number % 5 FROM numbers(110000);
