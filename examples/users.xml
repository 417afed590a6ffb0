<clickhouse>
  <profiles>
    <default>
      <max_threads>8</max_threads>
      <join_algorithm>grace_hash</join_algorithm>
    </default>
  </profiles>
</clickhouse>
