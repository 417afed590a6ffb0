package io.plansim.internal.engine.yql.bind.constant;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.plansim.internal.engine.yql.bind.value.Value;
import io.plansim.internal.input.Position;
import io.plansim.internal.number.Saturating;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.ToIntBiFunction;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Functions of constant strings, from which scripts build paths. */
public final class TextFunctions {
  private TextFunctions() {}

  public static @Nullable Value fold(String name, List<Value> args, Position position) {
    Object second = args.size() > 1 ? args.get(1).known() : null;
    if (name.endsWith("::joinfromlist")
        && args.get(0) instanceof Value.Group list
        && second instanceof String separator) {
      return joined(list.items(), separator, position);
    }
    if (!(args.get(0).known() instanceof String text)
        || !args.stream().allMatch(arg -> arg instanceof Value.Constant)) {
      return null;
    }
    Object third = args.size() > 2 ? args.get(2).known() : null;
    return switch (name.replaceFirst("^(string|unicode)::", "")) {
      case "length", "len" -> Value.of(text.getBytes(UTF_8).length);
      case "tolower", "asciitolower" -> Value.of(text.toLowerCase(Locale.ROOT));
      case "toupper", "asciitoupper" -> Value.of(text.toUpperCase(Locale.ROOT));
      case "strip" -> Value.of(text.strip());
      case "tablename" -> Value.of(text.substring(text.lastIndexOf('/') + 1));
      case "substring" -> substring(text, second, third);
      case "startswith", "hasprefix" ->
          second instanceof String part ? Value.of(text.startsWith(part)) : null;
      case "endswith", "hassuffix" ->
          second instanceof String part ? Value.of(text.endsWith(part)) : null;
      case "contains" -> second instanceof String part ? Value.of(text.contains(part)) : null;
      case "find" -> args.size() == 2 ? place(text, second, String::indexOf) : null;
      case "rfind" -> args.size() == 2 ? place(text, second, String::lastIndexOf) : null;
      case "splittolist" -> args.size() == 2 ? split(text, second) : null;
      case "replaceall" -> replaced(text, second, third, position);
      default -> null;
    };
  }

  private static @Nullable Value place(
      String text, @Nullable Object part, ToIntBiFunction<String, String> search) {
    if (!(part instanceof String wanted)) {
      return null;
    }
    int index = search.applyAsInt(text, wanted);
    return index < 0 ? Value.Constant.NULL : Value.of(index);
  }

  private static Value substring(String text, @Nullable Object start, @Nullable Object length) {
    int from = bounded(start, 0, text.length());
    return Value.of(
        text.substring(from, from + bounded(length, text.length() - from, text.length() - from)));
  }

  private static int bounded(@Nullable Object number, int otherwise, int most) {
    return number instanceof BigDecimal given
        ? (int) Saturating.clamp(given.longValue(), 0, most)
        : otherwise;
  }

  private static @Nullable Value split(String text, @Nullable Object separator) {
    if (!(separator instanceof String by) || by.isEmpty()) {
      return null;
    }
    return Value.list(
        Arrays.stream(text.split(Pattern.quote(by), -1)).<Value>map(Value::of).toList());
  }

  private static @Nullable Value replaced(
      String text, @Nullable Object old, @Nullable Object replacement, Position position) {
    if (!(old instanceof String from) || from.isEmpty() || !(replacement instanceof String to)) {
      return null;
    }
    long matches = ((long) text.length() - text.replace(from, "").length()) / from.length();
    Folding.checkLength(text.length() + matches * to.length(), position);
    return Value.of(text.replace(from, to));
  }

  public static @Nullable Value joined(List<Value> items, String separator, Position position) {
    return Folding.joined(items.stream().map(Value::known).toList(), separator, position);
  }
}
