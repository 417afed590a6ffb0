# A production script: a parameter, a Python UDF, a temporary table and an INSERT.
engine: yql
catalog: ../../../examples/warehouse.yaml
params: {day: 2025-12-01}
sql: |
  PRAGMA TablePathPrefix = '//dwh';
  DECLARE $day AS String;
  $from = CAST(CAST($day AS Date) - Interval('P6D') AS String);
  $host = Python3::host(Callable<(String)->String>, @@
  def host(url):
      return url.split(b'/')[2]
  @@);

  INSERT INTO @visitors
  SELECT user_id, host, COUNT(*) AS visits
  FROM RANGE(`//logs/visits`, $from, $day)
  GROUP BY user_id, $host(url) AS host;
  COMMIT;

  INSERT INTO reports WITH TRUNCATE
  SELECT u.city AS city, v.host AS host, SUM(v.visits) AS visits
  FROM @visitors AS v JOIN users AS u ON v.user_id = u.id
  GROUP BY u.city, v.host
  ORDER BY city, host;
expect: {publishMerge: false}
