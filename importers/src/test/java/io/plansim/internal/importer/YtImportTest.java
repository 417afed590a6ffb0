package io.plansim.internal.importer;

import static io.plansim.internal.importer.ImportKind.YT;
import static io.plansim.internal.importer.Imports.assertRefused;
import static io.plansim.internal.importer.Imports.assertTables;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import io.plansim.internal.catalog.Table;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class YtImportTest {
  private static final String SIZES =
      "row_count=10; data_weight=100; schema=[{name=a; type=int64}]";

  private final Imports imports = new Imports();

  @Test
  void attributesAndColumnarStatistics() {
    assertTables(
        """
        - name: //home/shop/users
          rows: 25000000
          bytes: 1000000000
          diskBytes: 310000000
          uncompressedBytes: 1100000000
          chunks: 6
          layout: columnar
          sortedBy: [id]
          uniqueKeys: true
          columns:
          - {name: id, type: int64, nullable: false, distinct: 25M, bytes: 200MB, min: 1, max: 25000000, nulls: 0}
          - {name: joined, type: date, nullable: false, distinct: 1830, bytes: 200MB, min: 2020-01-01, max: 2025-01-01, nulls: 0}
          - {name: city, type: string, nullable: true, distinct: 5200, bytes: 575MB, nulls: 1M}
        """,
        imports.of(YT, Imports.EXAMPLES.resolve("yt.yson")).tables());
    assertEquals(List.of(), imports.warnings);
  }

  @Test
  void jsonReadsAsYsonDoes() {
    String yson =
        """
        {path="//t/\\xD0\\xB4"; row_count=5u; data_weight=9; id=#; "schema"=<unique_keys=%true>[
          {name=k; type_v3=int64; sort_order=descending}; {name=gone; deleted=%true}]}\
        """;
    String json =
        """
        {"path":"//t/\\u00D0\\u00B4","row_count":{"$type":"uint64","$value":"5"},"data_weight":9,"id":null,
         "schema":{"$attributes":{"unique_keys":true},"$value":[
          {"name":"k","type_v3":"int64","sort_order":"descending"},{"name":"gone","deleted":true}]}}\
        """;
    for (String text : List.of(yson, json)) {
      assertTables(
          """
          - {name: //t/д, rows: 5, bytes: 9, layout: row, sortedBy: [k desc], uniqueKeys: true,
             columns: [{name: k, type: int64, nullable: false}]}
          """,
          imports.ofText(YT, text).tables());
    }
  }

  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          yt get on a directory | <path="//d">{a=<%1$s>#; sub={b=<%1$s>#}; f=<type=file>#} | //d/a //d/sub/b
          a child called schema | <path="//d">{schema=<%1$s>#; type=<%1$s>#}               | //d/schema //d/type
          yt list               | [<path="//d/a"; %1$s>a; <path="//d/b"; %1$s>b]           | //d/a //d/b
          yt list --absolute    | [<%1$s>"//d/a"]                                          | //d/a
          outputs in one file   | {path="//a"; %1$s} <path="//b"; %1$s>#                   | //a //b
          """)
  void listings(String claim, String listing, String names) {
    assertEquals(
        List.of(names.split(" ", -1)),
        imports.ofText(YT, listing.formatted(SIZES)).tables().stream().map(Table::name).toList());
    assertEquals(List.of(), imports.warnings);
  }

  @Test
  void aDynamicTableCountsItsChunksRowsAndNoWeightMeansTheUncompressedSize() {
    assertTables(
        "- {name: //t, rows: 7, bytes: 50, uncompressedBytes: 50, layout: row, dynamic: true,"
            + " erasure: lrc_12_2_2}",
        imports
            .ofText(
                YT,
                "{path=\"//t\"; dynamic=%true; chunk_row_count=7; data_weight=0;"
                    + " uncompressed_data_size=50; erasure_codec=lrc_12_2_2; schema=[]}")
            .tables());
    assertEquals(List.of("no-schema"), imports.warningCodes());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          uint32                                                            | int64
          datetime                                                          | timestamp
          uuid                                                              | string
          {type_name=optional; item={type_name=decimal; precision=9; scale=2}} | decimal(9,2)
          {type_name=list; item={type_name=tagged; tag=x; item=int8}}       | list<int32>
          {type_name=struct; members=[{name=m; type=double}]}               | struct<m:double>
          """)
  void types(String ytType, String expected) {
    Import imported =
        imports.ofText(
            YT, "{row_count=1; data_weight=1; schema=[{name=a; type_v3=" + ytType + "}]}");
    assertEquals(expected, imported.tables().get(0).column(0).type().toString());
  }

  @Test
  void aNameOnTheCommandLineJoinsStatisticsToTheirTable(@TempDir Path folder) throws IOException {
    Path table = Files.writeString(folder.resolve("t.yson"), "{" + SIZES + "}");
    Path statistics =
        Files.writeString(folder.resolve("s.json"), "{\"column_data_weights\":{\"a\":80}}");
    List<Table> tables = imports.of(YT, "//a=" + table, table, "//a=" + statistics).tables();
    assertEquals(List.of("//a", "t"), tables.stream().map(Table::name).toList());
    assertEquals(List.of(80L, 100L), tables.stream().map(each -> each.columnBytes(0)).toList());
    assertEquals(List.of("unknown-path"), imports.warningCodes());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          {row_count=1; schema=[]}               | have no data_weight; ask yt for --attribute data_weight
          {row_count=1; data_weight=1; schema=#} | have no schema
          {row_count=-1; data_weight=1}          | input.txt:1:12: row_count: '-1' is negative
          {row_count=1; data_weight=             | was the output cut short?
          {row_count=1 data_weight=1}            | expected ';' or '}'
          [{column_data_weights={a=1}}]          | give the output of 'yt get' first
          {}                                     | found no table
          """)
  void refusals(String text, String message) {
    assertRefused(message, () -> imports.ofText(YT, text));
  }

  @Test
  void aLinkIsFollowedIfItsTargetIsKnownAndElseNamed() {
    String listing =
        """
        [<path="//d/1"; type=table; %s>"1";
         <path="//d/2"; type=link; target_path="//d/3">"2";
         <path="//d/3"; type=link; target_path="//d/1">"3";
         <path="//d/4"; type=link>"4";
         <path="//d/5"; type=link; target_path="//far/t">"5";
         <path="//d/6"; type=portal_entrance>"6";
         <path="//d/7"; type=file>"7"; "8"]
        <path="//latest"; type=link; target_path="//d">#
        """;
    assertEquals(
        List.of("//d/1", "//d/2", "//d/3", "//latest/1", "//latest/2", "//latest/3"),
        imports.ofText(YT, listing.formatted(SIZES)).tables().stream()
            .map(Table::name)
            .sorted()
            .toList());
    assertEquals(
        List.of(
            "the listing does not go into //d/6", "left out for want of attributes: 8",
            "//d/4 is a link, and is left out", "//d/5 is a link to //far/t, and is left out"),
        imports.warnings.stream()
            .map(warning -> warning.message().replaceFirst(";.*", ""))
            .toList());
  }

  @Test
  void aSchemaThatIsNotStrictIsNoted() {
    String attributes =
        "{row_count=1; data_weight=1; schema=<strict=%false>[{name=a; type=int64}]}";
    assertFalse(imports.ofText(YT, attributes).tables().get(0).strict());
  }

  @Test
  void anErrorInALaterOutputHasItsLine() {
    assertRefused(
        "input.txt:4:12: row_count",
        () -> imports.ofText(YT, "{" + SIZES + "}\r\n\n{" + SIZES + "}\n{row_count=x}"));
  }

  @Test
  void deepNestingIsRefused() {
    assertRefused("levels of nesting in YSON", () -> imports.ofText(YT, "[".repeat(100_000)));
    assertRefused("levels of nesting in YSON", () -> imports.ofText(YT, "<a=".repeat(100_000)));
  }
}
