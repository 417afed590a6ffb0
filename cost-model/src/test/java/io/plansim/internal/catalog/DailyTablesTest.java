package io.plansim.internal.catalog;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.time.LocalDate;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DailyTablesTest {
  private static List<Table> tables(String names) {
    return Stream.of(names.split(" ", -1)).map(name -> Table.builder(name, 1, 1).build()).toList();
  }

  @ParameterizedTest
  @CsvSource(
      textBlock =
          """
      //a/2025-12-01,          //a/*
      //a/2025-12-01T03:00:00, //a/*
      //a/2025/12/01/clicks,   //a/*/clicks
      events_20251201,         events_*
      dt=2025-12,              dt=*
      sales_2024,              sales_*
      //a/1764547200,          //a/*
      r_01.12.2025,            r_*
      t2000,                   t2000
      shard_17,                shard_17
      """)
  void datesAreMasked(String name, String masked) {
    assertEquals(masked, DatedNames.masked(name));
  }

  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      # claim                     | tables                        | one input | groups
      days are one table          | e_20251201 users e_20251202   | false     | e_* users
      numbered tables are not     | t1 t2                         | false     | t1 t2
      unless they are read as one | t1 t2                         | true      | t*
      so are those of a directory | //d/eu //d/us                 | true      | //d/*
      but not unrelated ones      | //d/eu //e/us                 | true      | //d/eu //e/us
      """)
  void tablesGrowTogether(String claim, String names, boolean oneInput, String groups) {
    List<Table> tables = tables(names);
    assertEquals(
        groups,
        TableGroup.among(tables, oneInput ? List.of(tables) : List.of()).stream()
            .map(TableGroup::name)
            .collect(Collectors.joining(" ")));
  }

  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      # claim                | listed                                    | most          | run day    | stand-ins
      days                   | 2025-12-30 2025-12-31                     | 2026-01-02    | 2026-01-02 | 2026-01-01 2026-01-02
      none after the run     | 2025-12-30 2025-12-31                     | 2099-01-01    | 2026-01-01 | 2026-01-01
      no gap on the last day | 2025-12-30 2025-12-31                     | 2099-01-01    | 2025-12-31 | no gap
      weeks                  | 2025-12-01 2025-12-08                     | 2025-12-21    | 2025-12-21 | 2025-12-15
      within a month         | 2025-11-01 2025-12-01                     | 2025-12-20    | 2025-12-20 | no gap
      the rest of the hours  | 2025-12-01T00 2025-12-01T12 2025-12-02T00 | 2025-12-02T23 | 2025-12-02 | 2025-12-02T12
      too old to tell        | 2020-01-01 2020-01-02                     | 2025-12-01    | 2025-12-01 | ''
      numbers                | 08 09                                     | 12            | 2025-12-01 | ''
      """)
  void aRangePastTheCatalogIsFilledIn(
      String claim, String listed, String most, LocalDate runDay, String standIns) {
    NavigableMap<String, Table> children = new TreeMap<>();
    tables(listed).forEach(table -> children.put(table.name(), table));
    assertEquals(
        standIns,
        DailyTables.pastTheEnd(
                children, name -> name.compareTo(most) <= 0, most, Optional.of(runDay))
            .map(gap -> gap.standIns().stream().map(Table::name).collect(Collectors.joining(" ")))
            .orElse("no gap"));
  }
}
