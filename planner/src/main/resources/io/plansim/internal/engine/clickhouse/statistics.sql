-- Writes the queries that describe some tables to plansim. It reads only system tables itself.
WITH RECURSIVE
  100000000 AS most_rows_to_scan, -- larger tables are described from their metadata alone
  4096 AS most_marks,             -- of a larger primary index, every nth mark is taken
  x -> concat('\'', replaceAll(replaceAll(replaceAll(x, '\\', '\\\\'), '\'', '\\\''), '\n', '\\n'), '\'') AS text,
  x -> concat('`', replaceAll(replaceAll(replaceAll(x, '\\', '\\\\'), '`', '\\`'), '\n', '\\n'), '`') AS quoted,
  known AS (
    SELECT database, name, engine, create_table_query AS ddl, target_table, total_rows, total_marks, active_parts, primary_key, partition_key
    FROM system.tables
    WHERE NOT is_temporary AND database NOT IN ('system', 'information_schema', 'INFORMATION_SCHEMA')),
  wanted AS ( -- the tables asked for, and those behind a view or a Distributed table
    SELECT database, name, engine, ddl, target_table, 0 AS depth FROM known WHERE @TABLES@
    UNION ALL
    SELECT k.database, k.name, k.engine, k.ddl, k.target_table, w.depth + 1
    FROM (SELECT * FROM wanted WHERE depth < 8 AND (engine LIKE '%View' OR engine = 'Distributed')) AS w, known AS k
    WHERE (k.database, k.name) != (w.database, w.name) AND position(w.ddl, k.database) > 0
      AND if(w.target_table != '', k.name = w.target_table, match(w.ddl, concat('[.\']`?', regexpQuoteMeta(k.name), '($|\\W)')))),
  chosen AS (
    SELECT *, text(if(database = currentDatabase(), name, concat(database, '.', name))) AS label,
      concat(text(database), ', ', text(name)) AS pair, concat(quoted(database), '.', quoted(name)) AS path,
      engine LIKE '%MergeTree' AND total_rows > 0 AS has_parts,
      has_parts AND total_rows <= most_rows_to_scan AS scanned,
      toString(1 + intDiv(ifNull(total_marks, 0), most_marks)) AS step
    FROM known WHERE (database, name) IN (SELECT database, name FROM wanted)),
  queries AS (
    SELECT label, 1 AS place, format($$
      SELECT engine, create_table_query AS ddl, total_rows AS rows, total_bytes AS bytes, target_table AS target,
        timezone() AS zone, now() AS now,
        (SELECT groupArray(map('name', name, 'bytes', toString(data_uncompressed_bytes)))
         FROM system.columns WHERE (database, table) = ({0})) AS columns,
        (SELECT groupArray(map('name', name, 'rows', toString(rows), 'marks', toString(marks),
           'bytes', toString(data_uncompressed_bytes), 'disk', toString(bytes_on_disk), 'partition', partition,
           'indexBytes', toString(secondary_indices_compressed_bytes), 'masked', toString(has_lightweight_delete)))
         FROM system.parts WHERE active AND (database, table) = ({0})) AS parts,
        (SELECT groupArray(map('name', name, 'part', parent_name, 'rows', toString(rows), 'marks', toString(marks)))
         FROM system.projection_parts WHERE active AND (database, table) = ({0})) AS projections
      FROM system.tables WHERE (database, name) = ({0})$$, pair) AS query
    FROM chosen
    UNION ALL
    SELECT label, 2, format($$
      SELECT name AS _of, groupArrayIf((column, `estimates.min`, `estimates.max`, `estimates.cardinality`,
        `estimates.null_count`), notEmpty(statistics)) AS _statistics
      FROM system.parts_columns WHERE active AND (database, table) = ({0}) GROUP BY name$$, pair)
    FROM chosen WHERE has_parts
    UNION ALL
    SELECT label, 3, format($$
      SELECT part_name AS _of, COLUMNS('^minmax_') FROM mergeTreeIndex({0}, with_minmax = 1) WHERE mark_number = 0$$, pair)
    FROM chosen WHERE has_parts AND partition_key != ''
    UNION ALL
    SELECT label, 4, format($$
      SELECT _of, groupArray((_mark, _row, _key)) AS _marks
      FROM (SELECT part_name AS _of, mark_number AS _mark, rows_in_granule AS _rows,
        sum(_rows) OVER (PARTITION BY _of ORDER BY _mark) - _rows AS _row,
        tuple(* EXCEPT (part_name, mark_number, rows_in_granule)) AS _key FROM mergeTreeIndex({0}))
      WHERE _mark % {1} = 0 OR _rows = 0 GROUP BY _of$$, pair, step)
    FROM chosen WHERE has_parts AND primary_key != ''
    UNION ALL
    SELECT label, 5, format($$
      SELECT {2} AS _projection, _of, groupArrayIf((_mark, _row, _key), _mark % {3} = 0) AS _marks, argMax(_end, _mark) AS _last
      FROM (SELECT _part AS _of, _part_granule_offset AS _mark, min(_part_offset) AS _row,
        argMin(tuple({1}), _part_offset) AS _key, argMax(tuple({1}), _part_offset) AS _end
        FROM mergeTreeProjection({0}, {2}) GROUP BY _of, _mark)
      GROUP BY _of$$,
      pair, arrayStringConcat(arrayMap(key -> if(p.type = 'Normal' AND key LIKE '%)', key, quoted(key)), p.sorting_key), ', '),
      text(p.name), step)
    FROM chosen AS t JOIN system.projections AS p ON t.database = p.database AND t.name = p.table
    WHERE scanned AND notEmpty(p.sorting_key) AND (t.database, t.name, p.name, active_parts) IN -- every part holds it
      (SELECT database, table, name, count() FROM system.projection_parts WHERE active GROUP BY ALL)
    UNION ALL
    SELECT label, 6, format($$
      SELECT {1} AS _index, _of, groupArray((_block, _distinct, _summary)) AS _blocks, uniqMerge(_state) AS _values
      FROM (SELECT _of, _block, uniq(_all) AS _distinct, uniqState(_all) AS _state, {4} AS _summary
        FROM (SELECT _part AS _of, intDiv(_part_granule_offset, {3}) AS _block, tuple({2}) AS _all, untuple(_all) AS _one FROM {0})
        GROUP BY _of, _block)
      GROUP BY _of$$,
      path, text(i.name), i.expr, toString(i.granularity),
      multiIf(i.type = 'minmax', '(tuple(COLUMNS(\'^_one\') APPLY min), tuple(COLUMNS(\'^_one\') APPLY (_x -> if(count(_x) < count(), NULL, max(_x)))))',
        i.type = 'set', 'if(_distinct <= 256, groupUniqArray(256)(_all), [])', '[]'))
    FROM chosen AS t JOIN system.data_skipping_indices AS i ON t.database = i.database AND t.name = i.table
    WHERE scanned AND i.type IN ('minmax', 'set', 'bloom_filter')
    UNION ALL
    SELECT label, 7, concat('SELECT ', arrayStringConcat(groupArray(measures), ', '), ' FROM ', path)
    FROM (
      SELECT label, path, replaceRegexpAll(c.type, '(LowCardinality|Nullable)\\(', '') AS bare,
        match(bare, '^(U?Int|Float|Decimal|Date)') AS is_number,
        arrayStringConcat(arrayMap(m -> concat(replaceAll(m.2, '{0}', quoted(c.name)), ' AS ', quoted(concat(m.1, '(', c.name, ')'))), [
          ('uniq', 'uniq({0})'), ('count', 'count({0})'), ('min', 'min({0})'), ('max', 'max({0})'),
          ('sketch', if(c.type LIKE 'LowCardinality%', 'uniqCombined64Array(12)([{0}, defaultValueOfArgumentType(assumeNotNull({0}))])', 'uniqCombined64(12)({0})')),
          ('top', 'arrayMap(_top -> (_top.1, _top.2 - _top.3), arrayFilter(_top -> _top.2 - _top.3 >= greatest(20, count() / 100), approx_top_k(32, 512)({0})))'),
          ('quantiles', if(is_number, 'quantilesTDigest(.0625, .125, .1875, .25, .3125, .375, .4375, .5, .5625, .625, .6875, .75, .8125, .875, .9375)(toFloat64({0}))', '[]'))]), ', ') AS measures
      FROM chosen AS t JOIN system.columns AS c ON t.database = c.database AND t.name = c.table
      WHERE (scanned OR (engine = 'Memory' AND total_rows > 0)) AND c.default_kind NOT IN ('ALIAS', 'EPHEMERAL')
        AND match(bare, '^(U?Int\\d|Float|Decimal|Date|Enum|Bool|String|FixedString|UUID|IPv)')
      ORDER BY c.position)
    GROUP BY label, path)
SELECT format('SELECT toValidUTF8(formatRowNoNewline(\'JSONEachRow\', *)) FROM (SELECT {0} AS table, * FROM ({1})) FORMAT TSVRaw;',
  label, trimBoth(replaceRegexpAll(query, '\n\\s*', ' ')))
FROM queries ORDER BY label, place, query
FORMAT TSVRaw
