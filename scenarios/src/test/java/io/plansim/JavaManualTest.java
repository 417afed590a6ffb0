package io.plansim;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import io.plansim.internal.input.Source;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Compiles the examples of docs/java.md as the body of one method, and runs it. */
class JavaManualTest {
  private static final Pattern BLOCK = Pattern.compile("(?s)```(java|text)\n(.*?)```");
  private static final Pattern SHOWN_VALUE = Pattern.compile("(?m)^(.*? (\\w+) = .*;) +// → (.*)$");
  private static final String FRAME =
      """
      import static io.plansim.junit.PlanAssert.assertThatPlan;
      import io.plansim.*; import io.plansim.calcite.*; import io.plansim.project.Project;
      import java.nio.file.Path; import java.time.LocalDate; import java.util.*; import java.util.function.*;
      import org.apache.calcite.plan.*; import org.apache.calcite.rel.*; import org.apache.calcite.rel.core.JoinRelType;
      import org.apache.calcite.rel.metadata.*; import org.apache.calcite.schema.Schema; import org.apache.calcite.tools.*;
      public class Manual {
        public static void run(BiConsumer<String, Object> shows) {
          BODY
        }
      }
      """;

  @Test
  void theExamplesRunAndGiveWhatThePageShows(@TempDir Path folder)
      throws IOException, ReflectiveOperationException {
    String examples = examples(Source.read(Path.of("../docs/java.md")).text());
    compile(Files.writeString(folder.resolve("Manual.java"), FRAME.replace("BODY", examples)));
    List<String> shown = new ArrayList<>();
    List<String> given = new ArrayList<>();
    BiConsumer<String, Object> shows =
        (text, value) -> {
          shown.add(text.strip());
          given.add(value.toString().strip().replace(System.lineSeparator(), "\n"));
        };
    try (URLClassLoader loader =
        new URLClassLoader(new URL[] {folder.toUri().toURL()}, getClass().getClassLoader())) {
      loader.loadClass("Manual").getMethod("run", BiConsumer.class).invoke(null, shows);
    }
    assertFalse(shown.isEmpty());
    assertEquals(shown, given);
  }

  /** A block of text shows the variable {@code printed}. */
  private static String examples(String page) {
    return BLOCK
        .matcher(page)
        .results()
        .map(
            block ->
                block.group(1).equals("text")
                    ? check(block.group(2), "printed")
                    : checked(block.group(2)))
        .collect(Collectors.joining("\n"));
  }

  private static String checked(String code) {
    return SHOWN_VALUE
        .matcher(code.replace("\"examples/", "\"../examples/"))
        .replaceAll(
            line -> Matcher.quoteReplacement(line.group(1) + check(line.group(3), line.group(2))));
  }

  private static String check(String text, String variable) {
    return "shows.accept(\""
        + text.replace("\"", "\\\"").replace("\n", "\\n")
        + "\", "
        + variable
        + ");";
  }

  private static void compile(Path source) {
    ByteArrayOutputStream errors = new ByteArrayOutputStream();
    int status =
        ToolProvider.getSystemJavaCompiler()
            .run(
                null,
                errors,
                errors,
                "-proc:none",
                "-encoding",
                "UTF-8",
                "-cp",
                System.getProperty("java.class.path"),
                source.toString());
    assertEquals(0, status, () -> errors.toString(UTF_8));
  }
}
