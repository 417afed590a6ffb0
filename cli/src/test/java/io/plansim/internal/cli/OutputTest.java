package io.plansim.internal.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.plansim.internal.cli.options.Terminal;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.FutureTask;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** No command loses a file, or a result without saying so. */
class OutputTest {
  @TempDir Path folder;

  @BeforeEach
  void writeInputs() throws IOException {
    Files.writeString(folder.resolve("q.sql"), "SELECT id FROM t;");
    Files.writeString(
        folder.resolve("c.yaml"),
        "tables: [{name: t, rows: 1, bytes: 8, columns: [{name: id, type: int64}]}]");
    for (String scenario : List.of("s.yaml", "other.yaml")) {
      Files.writeString(folder.resolve(scenario), "engine: yql\nquery: q.sql\ncatalog: c.yaml\n");
    }
    Files.writeString(folder.resolve("settings.sql"), "PRAGMA yt.MapJoinLimit = '1G';");
    Files.writeString(folder.resolve("runs.csv"), "seconds,readBytes\n10,1G\n20,3G\n30,5G\n");
    Files.writeString(
        folder.resolve("t.yson"),
        "{path=t; row_count=5; data_weight=8; optimize_for=scan; schema=[{name=id; type=int64}]}");
  }

  /** An @ stands for the folder. */
  private Outcome run(String line) {
    return Outcome.of(
        Stream.of(line.split(" ", -1))
            .map(word -> word.replace("@", folder + "/"))
            .toArray(String[]::new));
  }

  private void assertKept(String file, String line) throws IOException {
    String before = Files.readString(folder.resolve(file));
    Outcome outcome = run(line);
    assertEquals(2, outcome.status(), outcome::err);
    assertTrue(outcome.err().contains("is not overwritten"), outcome::err);
    assertEquals(before, Files.readString(folder.resolve(file)));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          s.yaml       | explain @s.yaml -o @s.yaml
          q.sql        | explain @s.yaml -o @./q.sql
          c.yaml       | explain @q.sql --engine yql --catalog @c.yaml -o @c.yaml
          settings.sql | lint @s.yaml --settings @settings.sql -o @settings.sql
          c.yaml       | sweep @s.yaml --vary yt.MapJoinLimit -o @c.yaml
          q.sql        | tables @q.sql --engine yql -o @q.sql
          q.sql        | check @ -o @q.sql
          s.yaml       | check --junit @s.yaml @
          other.yaml   | check --junit @other.yaml @s.yaml
          runs.csv     | calibrate @runs.csv -o @runs.csv
          t.yson       | import yt @t.yson -o @t.yson
          """)
  void anInputIsNotOverwritten(String file, String line) throws IOException {
    assertKept(file, line);
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void norIsALinkToOne() throws IOException {
    Files.createSymbolicLink(folder.resolve("soft"), folder.resolve("c.yaml"));
    Files.createLink(folder.resolve("hard"), folder.resolve("c.yaml"));
    assertKept("soft", "explain @s.yaml -o @soft");
    assertKept("hard", "explain @s.yaml -o @hard");
  }

  @Test
  void twoResultsDoNotShareAFile() {
    assertTrue(run("check @s.yaml --junit @r.xml -o @r.xml").err().contains("another result"));
  }

  @Test
  void anEarlierRunsResultIsReplaced() {
    assertEquals(0, run("explain @s.yaml -o @out.txt").status());
    assertEquals(0, run("explain @s.yaml -o @out.txt").status());
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  @Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
  void aPipeOrDeviceIsWrittenInPlace() throws Exception {
    Path pipe = folder.resolve("pipe");
    assertEquals(0, new ProcessBuilder("mkfifo", pipe.toString()).start().waitFor());
    FutureTask<String> reader = new FutureTask<>(() -> Files.readString(pipe));
    new Thread(reader).start();
    assertEquals(0, run("explain @s.yaml -o @pipe").status());
    assertEquals(run("explain @s.yaml").out(), reader.get());
    assertEquals(0, run("import yt @t.yson -o /dev/null").status());
  }

  @Test
  void aFailedWriteToStandardOutputIsAnError() {
    OutputStream full =
        new OutputStream() {
          @Override
          public void write(int oneByte) throws IOException {
            throw new IOException("no space left");
          }
        };
    StringWriter err = new StringWriter();
    PrintWriter out = new PrintWriter(new PrintStream(full, false, UTF_8), false, UTF_8);
    Terminal terminal =
        new Terminal(InputStream.nullInputStream(), out, new PrintWriter(err), false, false);
    assertEquals(2, Main.run(terminal, "import", "yt", folder.resolve("t.yson").toString()));
    assertTrue(err.toString().contains("cannot write to standard output"), err::toString);
  }

  @ParameterizedTest
  @ValueSource(strings = {"\n", "\r\n", "\r"})
  void aRefreshKeepsTheLineEndsAndTheBom(String lineEnd) throws IOException {
    String before =
        """
        \uFEFF# mine
        tables:
          - name: t
            rows: 1   # a comment
            bytes: 8
            columns: [{name: id, type: int64, nullable: true}]
        """;
    String after = before.replace("rows: 1", "rows: 5") + "    layout: columnar\n";
    Path file = Files.writeString(folder.resolve("c.yaml"), before.replace("\n", lineEnd));
    assertEquals(0, run("import yt @t.yson -o @c.yaml").status());
    assertEquals(after.replace("\n", lineEnd), Files.readString(file));
  }
}
