package io.plansim.internal.document;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import com.google.common.primitives.Longs;
import io.plansim.internal.input.InputException;
import io.plansim.internal.input.Nearest;
import io.plansim.internal.input.Position;
import io.plansim.internal.input.Source;
import io.plansim.internal.input.Warning;
import io.plansim.internal.words.Phrases;
import java.math.BigDecimal;
import java.util.AbstractList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.RandomAccess;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A map, list, scalar or null of a JSON or YAML document. Immutable. Each accessor throws an {@link
 * InputException} that points at the value and names its field if the value is of another kind.
 */
public final class Node {
  private static final int FEW = 16;
  private static final Pattern WHOLE = Pattern.compile("-?(0|[1-9]\\d{0,18})");
  private static final Pattern NUMBER =
      Pattern.compile("-?(0|[1-9]\\d{0,99})(\\.\\d{1,400})?([eE][-+]?\\d{1,3})?");

  /** Where a value stands: under which field, whose key starts where, and between which offsets. */
  record Place(Source source, String field, int keyStart, int start, int end) {}

  /** What a scalar holds if its text is that of its place, with or without the quotes. */
  private enum Written {
    NULL,
    BARE,
    QUOTED
  }

  /** A scalar whose text differs from how it is written, as by an escape. */
  private record Decoded(String text, boolean quoted) {}

  // A catalog has millions of values, so a node holds no object that it can do without.
  private final Source source;
  private final String field;
  private final int keyStart;
  private final int start;
  private final int end;

  /**
   * A {@code Written}, a {@code Decoded}, a {@code List}, a {@code Map}, or a small map's values.
   */
  private final Object content;

  private Node(Place place, Object content) {
    this.source = place.source();
    this.field = place.field();
    this.keyStart = place.keyStart();
    this.start = place.start();
    this.end = place.end();
    this.content = content;
  }

  static Node scalar(Place place, @Nullable String text, boolean quoted) {
    if (text == null) {
      return new Node(place, Written.NULL);
    }
    int quote = quoted ? 1 : 0;
    boolean asWritten =
        place.end() - place.start() == text.length() + 2 * quote
            && place.source().text().startsWith(text, place.start() + quote);
    Written written = quoted ? Written.QUOTED : Written.BARE;
    return new Node(place, asWritten ? written : new Decoded(text, quoted));
  }

  static Node list(Place place, List<Node> items) {
    boolean isRow =
        items.size() > FEW && items.stream().allMatch(item -> item.content instanceof Written);
    return new Node(place, isRow ? new ScalarRow(place, items) : List.copyOf(items));
  }

  static Node map(Place place, Map<String, Node> entries) {
    return new Node(
        place,
        entries.size() > FEW
            ? ImmutableMap.copyOf(entries)
            : entries.values().toArray(new Node[0]));
  }

  /** A long list of scalars, as their offsets alone. */
  private static final class ScalarRow extends AbstractList<Node> implements RandomAccess {
    private final Place list;
    private final int[] starts;
    private final int[] ends;
    private final Written[] kinds;

    ScalarRow(Place list, List<Node> items) {
      this.list = list;
      starts = items.stream().mapToInt(item -> item.start).toArray();
      ends = items.stream().mapToInt(item -> item.end).toArray();
      kinds = items.stream().map(item -> (Written) item.content).toArray(Written[]::new);
    }

    @Override
    public Node get(int index) {
      int start = starts[index];
      return new Node(
          new Place(list.source(), list.field(), start, start, ends[index]), kinds[index]);
    }

    @Override
    public int size() {
      return starts.length;
    }
  }

  /** The same value where an alias repeats it. */
  Node at(Place other) {
    return new Node(other, isScalar() ? new Decoded(text(), isQuoted()) : content);
  }

  public Position position() {
    return source.span(start, end);
  }

  /** The place of the key that this is the value of; for an item of a list, its own. */
  public Position keyPosition() {
    return source.at(keyStart);
  }

  public boolean isMap() {
    return content instanceof Node[] || content instanceof Map;
  }

  public boolean isList() {
    return content instanceof List;
  }

  /** Whether it is a string, number or boolean. */
  public boolean isScalar() {
    return content == Written.BARE || content == Written.QUOTED || content instanceof Decoded;
  }

  public boolean isNull() {
    return content == Written.NULL;
  }

  private boolean isQuoted() {
    return content instanceof Decoded decoded ? decoded.quoted() : content == Written.QUOTED;
  }

  /** Any scalar as it is written, so that a column called {@code no} or {@code 010} stays that. */
  public String text() {
    if (!isScalar()) {
      throw expected("a single value");
    }
    int quote = isQuoted() ? 1 : 0;
    return content instanceof Decoded decoded
        ? decoded.text()
        : source.text().substring(start + quote, end - quote);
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
    return Quantities.bytes(text(), field, position());
  }

  /** See {@link Quantities#count}. */
  public long count() {
    return Quantities.count(text(), field, position());
  }

  /** See {@link Quantities#number}. */
  public double number() {
    return Quantities.number(text(), field, position());
  }

  /** See {@link Quantities#share}. */
  public double share() {
    return Quantities.share(text(), field, position());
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

  @SuppressWarnings("unchecked") // Only list() stores a list.
  public List<Node> items() {
    if (!isList()) {
      throw expected("a list");
    }
    return (List<Node>) content;
  }

  /** The items of a list, or anything else as a list of one. */
  public List<Node> oneOrMore() {
    return isList() ? items() : List.of(this);
  }

  /** A map whose keys are the user's own, in written order. For fixed keys see {@link #fields}. */
  @SuppressWarnings("unchecked") // Only map() stores a map.
  public Map<String, Node> entries() {
    if (content instanceof Node[] values) {
      Map<String, Node> entries = new LinkedHashMap<>();
      for (Node value : values) {
        entries.put(value.field, value);
      }
      return Collections.unmodifiableMap(entries);
    }
    if (!isMap()) {
      throw expected("a map of names to values");
    }
    return (Map<String, Node>) content;
  }

  /** A map with fixed keys. Each unknown key gets a warning that names the nearest known one. */
  public Fields fields(Fields.Names known, Consumer<Warning> warnings) {
    return new Fields(this, known, warnings);
  }

  /** An error at this value, under the name of its field. */
  public InputException error(String problem) {
    return new InputException(position(), field + ": " + problem);
  }

  /**
   * The value as a {@code Map}, {@code List}, {@code String}, {@code Boolean}, {@code Long}, {@code
   * BigDecimal} or null. A scalar that JSON would not take for a number or boolean is a string.
   * Maps and lists are views, which copy nothing.
   */
  @SuppressWarnings("NullAway") // It ignores the nullable type arguments.
  public @Nullable Object toJava() {
    if (isMap()) {
      return Maps.<String, Node, @Nullable Object>transformValues(entries(), Node::toJava);
    }
    if (isList()) {
      return Lists.<Node, @Nullable Object>transform(items(), Node::toJava);
    }
    return isNull() ? null : isQuoted() ? text() : typed(text());
  }

  /** {@link #toJava} of a map, as a copy whose own entries the caller may change. */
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
    Long whole = Longs.tryParse(text);
    if (whole != null && WHOLE.matcher(text).matches()) {
      return whole;
    }
    return NUMBER.matcher(text).matches() ? new BigDecimal(text) : text;
  }

  private InputException expected(String kind) {
    String found = isMap() ? "a map" : isList() ? "a list" : isNull() ? "nothing" : shortText();
    return error("expected " + kind + ", found " + found);
  }

  private String shortText() {
    return "'" + Phrases.shortened(text(), 40) + "'";
  }
}
