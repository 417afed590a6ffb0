package io.plansim.internal.check;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import io.plansim.internal.document.Documents;
import io.plansim.internal.document.Fields;
import io.plansim.internal.document.Node;
import io.plansim.internal.input.Source;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The {@code .plan} format: YAML, one line for each decision so that a review reads well. */
final class SnapshotFile {
  private static final int VERSION = 1;
  private static final int LONGEST_SIMPLE_KEY = 1000;
  private static final Fields.Names FILE = Fields.of("a snapshot", "plans", "version");
  private static final Fields.Names PLAN =
      Fields.of("a snapshot's plan", "facts", "decisions", "settings");
  private static final Pattern PLAIN =
      Pattern.compile("[\\p{L}(][\\p{L}\\p{N} _.$/()=+⋈×-]*(?<! )");
  private static final Pattern KEYWORD = Pattern.compile("(?i)true|false|null");

  private SnapshotFile() {}

  /** The snapshots by the label of their matrix row. */
  static Map<String, Snapshot> read(Source source) {
    Fields file = Documents.read(source).fields(FILE, unknown -> {});
    file.checkVersion(VERSION);
    Map<String, Snapshot> snapshots = new LinkedHashMap<>();
    for (Node item : file.required("plans").items()) {
      Fields plan = item.fields(PLAN, unknown -> {});
      Map<String, String> decisions = new LinkedHashMap<>();
      plan.required("decisions")
          .entries()
          .forEach((key, choice) -> decisions.put(key, choice.text()));
      snapshots.put(
          plan.text("settings").orElse(""),
          new Snapshot(plan.required("facts").toJavaMap(), decisions));
    }
    return snapshots;
  }

  static String write(Map<String, Snapshot> snapshots) {
    StringBuilder text = new StringBuilder("# Written by plansim check --update.\n");
    text.append("version: ").append(VERSION).append("\nplans:\n");
    snapshots.forEach(
        (label, snapshot) -> {
          text.append(label.isEmpty() ? "  - " : "  - settings: " + value(label) + "\n    ");
          appendMap(text.append("facts:"), snapshot.facts());
          appendMap(text.append("    decisions:"), snapshot.decisions());
        });
    return text.toString();
  }

  private static void appendMap(StringBuilder text, Map<String, ?> map) {
    text.append(map.isEmpty() ? " {}\n" : "\n");
    map.forEach(
        (name, value) -> {
          String key = value(name);
          text.append("      ")
              .append(key.length() > LONGEST_SIMPLE_KEY ? "? " + key + "\n      " : key);
          text.append(": ").append(value(value)).append('\n');
        });
  }

  private static String value(@Nullable Object value) {
    if (value instanceof List<?> items) {
      return items.stream().map(SnapshotFile::value).collect(Collectors.joining(", ", "[", "]"));
    }
    if (value instanceof String text
        && (!PLAIN.matcher(text).matches() || KEYWORD.matcher(text).matches())) {
      return quoted(text);
    }
    return String.valueOf(value);
  }

  /** JSON's escapes, and YAML's for the characters that it forbids or takes for line ends. */
  private static String quoted(String text) {
    StringBuilder quoted = new StringBuilder("\"");
    for (char c : JsonStringEncoder.getInstance().quoteAsString(text)) {
      if (Character.isISOControl(c) || c == 0x2028 || c == 0x2029 || c >= 0xFFFE) {
        quoted.append("\\u").append(Integer.toHexString(0x10000 + c), 1, 5);
      } else {
        quoted.append(c);
      }
    }
    return quoted.append('"').toString();
  }
}
