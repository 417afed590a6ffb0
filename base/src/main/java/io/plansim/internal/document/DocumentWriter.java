package io.plansim.internal.document;

import java.util.Collection;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Writes maps, lists, strings, numbers and booleans as a person would lay them out: a field to a
 * line, but a list of scalars, or a map in a list that holds no further maps, on one line.
 */
public enum DocumentWriter {
  JSON,
  YAML;

  private static final String INDENT = "  ";
  private static final Pattern PLAIN =
      Pattern.compile("[\\p{L}_/][\\p{L}\\p{N}_/.*$-]*+|\\d++(\\.\\d++)? ?[KMGTPkmgtp]i?B?");
  private static final Set<String> YAML_WORDS =
      Set.of("true", "false", "yes", "no", "on", "off", "y", "n", "null");

  public static String json(Map<String, ? extends @Nullable Object> document) {
    return JSON.document(document);
  }

  public static String yaml(Map<String, ? extends @Nullable Object> document) {
    return YAML.document(document);
  }

  /** A whole file, ending in a line break. */
  public String document(Map<String, ? extends @Nullable Object> document) {
    return (document.isEmpty() ? "{}" : block(document, "")) + "\n";
  }

  /** A field's key and value, where the key stands at the given indentation. */
  String field(Object key, @Nullable Object value, String indent) {
    String name = scalar(key.toString()) + ":";
    if (this == YAML && value instanceof String text && suitsABlock(text)) {
      return name + " " + literalBlock(text, indent + INDENT);
    }
    if (fitsOneLine(value) || value == null) {
      return name + " " + oneLine(value);
    }
    return this == JSON
        ? name + " " + block(value, indent)
        : name + "\n" + indent + INDENT + block(value, indent + INDENT);
  }

  /** An item of a list, with YAML's dash, that starts at the given indentation. */
  String item(@Nullable Object value, String indent) {
    boolean isFlat =
        value instanceof Map<?, ?> map
            ? map.values().stream().allMatch(DocumentWriter::fitsOneLine)
            : fitsOneLine(value);
    String text =
        isFlat || value == null
            ? oneLine(value)
            : block(value, this == JSON ? indent : indent + INDENT);
    return this == JSON ? text : "- " + text;
  }

  String inlineField(Object key, @Nullable Object value) {
    return scalar(key.toString()) + ": " + oneLine(value);
  }

  String oneLine(@Nullable Object value) {
    if (value instanceof Map<?, ?> map) {
      StringJoiner fields = new StringJoiner(", ", "{", "}");
      map.forEach((key, field) -> fields.add(inlineField(key, field)));
      return fields.toString();
    }
    if (value instanceof List<?> list) {
      StringJoiner items = new StringJoiner(", ", "[", "]");
      list.forEach(item -> items.add(oneLine(item)));
      return items.toString();
    }
    return value instanceof String text ? scalar(text) : String.valueOf(value);
  }

  /** Lines that end in one line break, and hold nothing that needs an escape. */
  private static boolean suitsABlock(String text) {
    return text.equals(text.stripTrailing() + "\n")
        && !text.isBlank()
        && text.codePoints()
            .allMatch(
                character -> character == '\n' || character == '\t' || !isUnprintable(character));
  }

  private static String literalBlock(String text, String indent) {
    // A reader takes the indentation from the first line, unless it is told.
    String header = Character.isWhitespace(text.charAt(0)) ? "|" + INDENT.length() : "|";
    return header
        + text.lines()
            .map(line -> line.isEmpty() ? "\n" : "\n" + indent + line)
            .collect(Collectors.joining());
  }

  private String block(Object value, String indent) {
    String inner = this == JSON ? indent + INDENT : indent;
    StringJoiner lines = new StringJoiner((this == JSON ? ",\n" : "\n") + inner);
    if (value instanceof Map<?, ?> map) {
      map.forEach((key, field) -> lines.add(field(key, field, inner)));
    } else {
      ((List<?>) value).forEach(item -> lines.add(item(item, inner)));
    }
    if (this == YAML) {
      return lines.toString();
    }
    String brackets = value instanceof Map ? "{}" : "[]";
    return brackets.charAt(0) + "\n" + inner + lines + "\n" + indent + brackets.charAt(1);
  }

  private static boolean fitsOneLine(@Nullable Object value) {
    if (value instanceof Map<?, ?> map) {
      return map.isEmpty();
    }
    return !(value instanceof Collection<?> items)
        || items.stream().noneMatch(item -> item instanceof Map || item instanceof List);
  }

  private String scalar(String text) {
    if (this == YAML
        && PLAIN.matcher(text).matches()
        && !YAML_WORDS.contains(text.toLowerCase(Locale.ROOT))) {
      return text;
    }
    StringBuilder quoted = new StringBuilder("\"");
    text.codePoints().forEach(character -> appendEscaped(quoted, character));
    return quoted.append('"').toString();
  }

  /** Escapes what either format forbids or takes for a line break, in the way that both read. */
  private static void appendEscaped(StringBuilder quoted, int character) {
    if (isUnprintable(character)) {
      quoted.append("\\u").append(HexFormat.of().toHexDigits((char) character));
    } else {
      quoted.append(character == '"' || character == '\\' ? "\\" : "").appendCodePoint(character);
    }
  }

  private static boolean isUnprintable(int character) {
    int type = Character.getType(character);
    return type == Character.CONTROL
        || type == Character.SURROGATE
        || type == Character.LINE_SEPARATOR
        || type == Character.PARAGRAPH_SEPARATOR
        || character == 0xFEFF
        || character == 0xFFFE
        || character == 0xFFFF;
  }
}
