package io.plansim.internal.document;

import io.plansim.internal.input.InputException;
import io.plansim.internal.input.Nearest;
import io.plansim.internal.input.Position;
import io.plansim.internal.input.Source;
import io.plansim.internal.input.Warning;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A map, list, scalar or null of a JSON or YAML document. Immutable. Each accessor throws an {@link
 * InputException} that points at the value and names its field if the value is of another kind.
 */
public final class Node {
  private static final Pattern WHOLE = Pattern.compile("-?(0|[1-9]\\d{0,18})");
  private static final Pattern NUMBER =
      Pattern.compile("-?(0|[1-9]\\d{0,99})(\\.\\d{1,400})?([eE][-+]?\\d{1,3})?");

  /** Where a value stands: under which field, whose key starts where, and between which offsets. */
  record Place(Source source, String field, int keyStart, int start, int end) {}

  private final Place place;
  private final @Nullable String text;
  private final boolean quoted;
  private final @Nullable List<Node> items;
  private final @Nullable Map<String, Node> entries;

  private Node(
      Place place,
      @Nullable String text,
      boolean quoted,
      @Nullable List<Node> items,
      @Nullable Map<String, Node> entries) {
    this.place = place;
    this.text = text;
    this.quoted = quoted;
    this.items = items;
    this.entries = entries;
  }

  static Node scalar(Place place, @Nullable String text, boolean quoted) {
    return new Node(place, text, quoted, null, null);
  }

  static Node list(Place place, List<Node> items) {
    return new Node(place, null, false, List.copyOf(items), null);
  }

  static Node map(Place place, Map<String, Node> entries) {
    return new Node(place, null, false, null, Collections.unmodifiableMap(entries));
  }

  /** The same value where an alias repeats it. */
  Node at(Place other) {
    return new Node(other, text, quoted, items, entries);
  }

  public Position position() {
    return place.source().span(place.start(), place.end());
  }

  /** The place of the key that this is the value of; for an item of a list, its own. */
  public Position keyPosition() {
    return place.source().at(place.keyStart());
  }

  public boolean isMap() {
    return entries != null;
  }

  public boolean isList() {
    return items != null;
  }

  /** Whether it is a string, number or boolean. */
  public boolean isScalar() {
    return text != null;
  }

  public boolean isNull() {
    return text == null && items == null && entries == null;
  }

  /** Any scalar as it is written, so that a column called {@code no} or {@code 010} stays that. */
  public String text() {
    if (text == null) {
      throw expected("a single value");
    }
    return text;
  }

  /** {@code true}, {@code yes} or {@code on}, or their opposites, in any case. */
  public boolean bool() {
    return switch (text().strip().toLowerCase(Locale.ROOT)) {
      case "true", "yes", "on", "1" -> true;
      case "false", "no", "off", "0" -> false;
      default -> throw expected("true or false");
    };
  }

  /** See {@link Quantities#bytes}. */
  public long bytes() {
    return Quantities.bytes(text(), place.field(), position());
  }

  /** See {@link Quantities#count}. */
  public long count() {
    return Quantities.count(text(), place.field(), position());
  }

  /** See {@link Quantities#number}. */
  public double number() {
    return Quantities.number(text(), place.field(), position());
  }

  /** See {@link Quantities#share}. */
  public double share() {
    return Quantities.share(text(), place.field(), position());
  }

  /** The one of the choices that the value spells, in any case. */
  public String oneOf(List<String> choices) {
    for (String choice : choices) {
      if (choice.equalsIgnoreCase(text().strip())) {
        return choice;
      }
    }
    String known = String.join(", ", choices);
    throw error("'" + text() + "' is not one of " + known + Nearest.hint(text(), choices));
  }

  public List<Node> items() {
    if (items == null) {
      throw expected("a list");
    }
    return items;
  }

  /** The items of a list, or anything else as a list of one. */
  public List<Node> oneOrMore() {
    return items == null ? List.of(this) : items;
  }

  /** A map whose keys are the user's own, in written order. For fixed keys see {@link #fields}. */
  public Map<String, Node> entries() {
    if (entries == null) {
      throw expected("a map of names to values");
    }
    return entries;
  }

  /** A map with fixed keys. Each unknown key gets a warning that names the nearest known one. */
  public Fields fields(Fields.Names known, Consumer<Warning> warnings) {
    return new Fields(this, known, warnings);
  }

  /** An error at this value, under the name of its field. */
  public InputException error(String problem) {
    return new InputException(position(), place.field() + ": " + problem);
  }

  /**
   * The value as a {@code Map}, {@code List}, {@code String}, {@code Boolean}, {@code Long}, {@code
   * BigDecimal} or null. A scalar that JSON would not take for a number or boolean is a string.
   */
  public @Nullable Object toJava() {
    if (entries != null) {
      return toJavaMap();
    }
    if (items != null) {
      List<@Nullable Object> list = new ArrayList<>(items.size());
      items.forEach(item -> list.add(item.toJava()));
      return list;
    }
    return text == null || quoted ? text : typed(text);
  }

  /** {@link #toJava} of a map, as a copy that the caller may change. */
  public Map<String, @Nullable Object> toJavaMap() {
    Map<String, @Nullable Object> map = new LinkedHashMap<>();
    entries().forEach((key, value) -> map.put(key, value.toJava()));
    return map;
  }

  /** What {@link #toJava} makes of a scalar that stands without quotes. */
  public static Object typed(String text) {
    if (text.equalsIgnoreCase("true") || text.equalsIgnoreCase("false")) {
      return Boolean.valueOf(text);
    }
    if (WHOLE.matcher(text).matches() && new BigInteger(text).bitLength() < Long.SIZE) {
      return Long.valueOf(text);
    }
    return NUMBER.matcher(text).matches() ? new BigDecimal(text) : text;
  }

  private InputException expected(String kind) {
    String found = isMap() ? "a map" : isList() ? "a list" : isNull() ? "nothing" : shortText();
    return error("expected " + kind + ", found " + found);
  }

  private String shortText() {
    String whole = text();
    return "'" + (whole.length() > 40 ? whole.substring(0, 40) + "..." : whole) + "'";
  }
}
