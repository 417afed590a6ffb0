-- The tables of ../tables.jsonl and ../filters.jsonl. catalog.json is what `import clickhouse` makes of them.
SET max_threads = 1, max_insert_threads = 1;

-- A merge writes column statistics.
CREATE TABLE depots (id Int64, area String) ENGINE = MergeTree ORDER BY id;
CREATE TABLE parcels (id Int64, depot_id Int64, kg Int64) ENGINE = MergeTree ORDER BY id;
INSERT INTO depots SELECT number, concat('a', toString(number % 4)) FROM numbers(120);
INSERT INTO parcels SELECT number, number % 120, number % 30 FROM numbers(960000);
OPTIMIZE TABLE depots FINAL;
OPTIMIZE TABLE parcels FINAL;

CREATE TABLE fares (rider Int64, day Date, cents Int64) ENGINE = MergeTree PARTITION BY toYYYYMM(day) ORDER BY rider;
INSERT INTO fares SELECT number % 5000, toDate('2024-01-01') + intDiv(number, 2740), number % 500 FROM numbers(1000000);
CREATE TABLE riders (id Int64) ENGINE = MergeTree ORDER BY id;
INSERT INTO riders SELECT number FROM numbers(200000);

CREATE TABLE pings (at DateTime, host UInt32) ENGINE = MergeTree ORDER BY (toDate(at), host);
INSERT INTO pings SELECT toDateTime('2024-01-01 00:00:00') + number * 8, number % 4 FROM numbers(1000000);

CREATE TABLE calls (id Int64, trace Int64, ms Int64, code UInt16, INDEX by_trace trace TYPE bloom_filter GRANULARITY 1,
  INDEX by_ms ms TYPE minmax GRANULARITY 1, INDEX by_code code TYPE set(4) GRANULARITY 4) ENGINE = MergeTree ORDER BY id;
INSERT INTO calls SELECT number, cityHash64(number) % 1000000000, intDiv(number, 100), if(number < 900000, 200 + intDiv(number, 300000), number % 9)
  FROM numbers(1000000);

CREATE TABLE sales (id Int64, shop Int64, cents Int64, PROJECTION per_shop (SELECT shop, sum(cents) GROUP BY shop)) ENGINE = MergeTree ORDER BY id;
INSERT INTO sales SELECT number, number % 50, number % 700 FROM numbers(1000000);
CREATE VIEW big_sales AS SELECT id, cents FROM sales WHERE cents > 600;
CREATE VIEW early_sales AS SELECT id, cents FROM sales WHERE id < {before:Int64};
CREATE DICTIONARY shops (id UInt64, label String) PRIMARY KEY id SOURCE(NULL()) LAYOUT(HASHED()) LIFETIME(0);

CREATE TABLE acts (kind Enum8('open' = 1, 'click' = 2, 'buy' = 3, 'quit' = 4), n Int64) ENGINE = MergeTree ORDER BY kind;
INSERT INTO acts SELECT 1 + number % 4, number FROM numbers(1000000);
CREATE TABLE words (w LowCardinality(String), n Int64) ENGINE = MergeTree ORDER BY w;
INSERT INTO words SELECT char(97 + number % 20), number FROM numbers(1000000);

CREATE TABLE docs (id Int64, j JSON, tag Nested(k String, v String), ip IPv4, twice Int64 ALIAS id * 2) ENGINE = MergeTree ORDER BY id;
INSERT INTO docs SELECT number, '{"a":1}', ['x'], ['y'], toIPv4(number) FROM numbers(100000);

CREATE TABLE readings (sensor UUID, level Nullable(Int32), volts Decimal(6, 2), total AggregateFunction(sum, UInt64), top SimpleAggregateFunction(max, UInt32))
  ENGINE = AggregatingMergeTree PRIMARY KEY (sensor, level) ORDER BY (sensor, level, volts) SETTINGS index_granularity = 256, allow_nullable_key = 1;
INSERT INTO readings SELECT toUUID(concat(toString(8 - number % 4), '0000000-0000-0000-0000-00000000000', toString(number % 4))),
  if(number % 10 = 0, NULL, number), number / 100, initializeAggregation('sumState', number), number FROM numbers(8000);

CREATE TABLE draws (id UInt64, prize Int64) ENGINE = MergeTree ORDER BY intHash32(id) SAMPLE BY intHash32(id) SETTINGS index_granularity = 1024;
INSERT INTO draws SELECT number, number % 7 FROM numbers(40000);

-- A compact part adds a tail of under half a granule to the granule before it.
CREATE TABLE short_tail (id Int64, code Int64, note Int64, PROJECTION by_code INDEX code TYPE basic) ENGINE = MergeTree ORDER BY id;
CREATE TABLE long_tail AS short_tail;
INSERT INTO short_tail SELECT number, 99999 - number, 1 FROM numbers(12287);
INSERT INTO long_tail SELECT number, 99999 - number, 1 FROM numbers(12288);

CREATE TABLE memos (id Int64) ENGINE = Memory;
INSERT INTO memos SELECT number FROM numbers(100);

CREATE TABLE trains (at DateTime('Asia/Tokyo'), late Float64) ENGINE = MergeTree PARTITION BY toDate(at) ORDER BY at SETTINGS index_granularity = 256;
INSERT INTO trains SELECT toDateTime('2024-01-01', 'Asia/Tokyo') + number * 60, intDiv(number, 1440) FROM numbers(4320);
OPTIMIZE TABLE trains FINAL;

-- A projection and an index that were added later are in no part yet.
CREATE TABLE bins (id Int64, shelf Int32) ENGINE = MergeTree ORDER BY id SETTINGS index_granularity = 512;
INSERT INTO bins SELECT number, intDiv(number, 100) FROM numbers(4096);
ALTER TABLE bins ADD PROJECTION by_shelf (SELECT * ORDER BY shelf);
ALTER TABLE bins ADD INDEX shelves shelf TYPE minmax GRANULARITY 1;
