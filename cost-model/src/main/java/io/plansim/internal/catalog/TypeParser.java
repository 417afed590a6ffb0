package io.plansim.internal.catalog;

import io.plansim.internal.catalog.ColumnType.Kind;
import io.plansim.internal.catalog.ColumnType.Member;
import io.plansim.internal.words.Quoted;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads the spelling of a column type. */
final class TypeParser {
  private static final int MAX_DEPTH = 64;
  private static final int MAX_PRECISION = 76;
  private static final ColumnType BARE_DECIMAL = ColumnType.decimal(18, 3);
  private static final Set<String> WRAPPERS = Set.of("optional", "nullable", "lowcardinality");
  private static final Map<String, Kind> KINDS = kindsBySpelling();

  private static final Pattern WORD = Pattern.compile("\\s*+(\\w++(?i: precision| varying)?)\\s*+");
  private static final Pattern PLAIN_NAME = Pattern.compile("[\\p{L}\\p{N}_]++");
  private static final Pattern MEMBER_NAME =
      Pattern.compile("\\s*+(?:([\\p{L}\\p{N}_]++)|'([^']*+(?:''[^']*+)*+)')\\s*+:");
  private static final Pattern DIGITS =
      Pattern.compile("\\(\\s*+(\\d{1,9})\\s*+(?:,\\s*+(\\d{1,9})\\s*+)?\\)");
  private static final Pattern OPEN = Pattern.compile("[<(]");
  private static final Pattern CLOSE = Pattern.compile("\\s*+[>)]");
  private static final Pattern COMMA = Pattern.compile("\\s*+,");
  private static final Pattern OPTIONAL_MARK = Pattern.compile("[\\s?]*+");

  private final Matcher matcher;
  private final int length;
  private int offset;

  private TypeParser(String text) {
    this.matcher = WORD.matcher(text);
    this.length = text.length();
  }

  static Optional<ColumnType> parse(String spelling) {
    TypeParser parser = new TypeParser(spelling);
    ColumnType type = parser.type(0);
    return parser.offset == parser.length ? Optional.ofNullable(type) : Optional.empty();
  }

  /** Every word that names a type, the catalog's own first. */
  static Set<String> spellings() {
    return KINDS.keySet();
  }

  /** A struct member's name as {@link #parse} reads it back. */
  static String quoted(String name) {
    return PLAIN_NAME.matcher(name).matches() ? name : Quoted.sql(name);
  }

  private @Nullable ColumnType type(int depth) {
    if (depth > MAX_DEPTH || !take(WORD)) {
      return null;
    }
    ColumnType type = named(matcher.group(1).toLowerCase(Locale.ROOT), depth);
    take(OPTIONAL_MARK);
    return type;
  }

  private @Nullable ColumnType named(String word, int depth) {
    if (WRAPPERS.contains(word)) {
      ColumnType wrapped = take(OPEN) ? type(depth + 1) : null;
      return take(CLOSE) ? wrapped : null;
    }
    Kind kind = KINDS.get(word);
    if (kind == null) {
      return null;
    }
    return switch (kind) {
      case DECIMAL -> decimal();
      case LIST, DICT, STRUCT, TUPLE -> container(kind, depth);
      case STRING, TIMESTAMP -> {
        take(DIGITS); // A length or a precision of time changes no plan.
        yield ColumnType.of(kind);
      }
      default -> ColumnType.of(kind);
    };
  }

  private @Nullable ColumnType decimal() {
    if (!take(DIGITS)) {
      return BARE_DECIMAL;
    }
    int precision = Integer.parseInt(matcher.group(1));
    int scale = matcher.group(2) == null ? 0 : Integer.parseInt(matcher.group(2));
    boolean valid = precision >= 1 && precision <= MAX_PRECISION && scale <= precision;
    return valid ? ColumnType.decimal(precision, scale) : null;
  }

  private @Nullable ColumnType container(Kind kind, int depth) {
    if (!take(OPEN)) {
      return ColumnType.of(kind);
    }
    List<Member> members = new ArrayList<>();
    do {
      String name = kind == Kind.STRUCT ? memberName() : "";
      ColumnType type = type(depth + 1);
      if (name == null || type == null) {
        return null;
      }
      members.add(new Member(name, type));
    } while (take(COMMA));
    int wanted = kind == Kind.LIST ? 1 : kind == Kind.DICT ? 2 : members.size();
    return take(CLOSE) && members.size() == wanted ? new ColumnType(kind, 0, 0, members) : null;
  }

  private @Nullable String memberName() {
    if (!take(MEMBER_NAME)) {
      return null;
    }
    return matcher.group(1) != null ? matcher.group(1) : matcher.group(2).replace("''", "'");
  }

  private boolean take(Pattern token) {
    if (!matcher.usePattern(token).region(offset, length).lookingAt()) {
      return false;
    }
    offset = matcher.end();
    return true;
  }

  private static Map<String, Kind> kindsBySpelling() {
    Map<String, Kind> kinds = new LinkedHashMap<>();
    for (Kind kind : Kind.values()) {
      kinds.put(kind.name().toLowerCase(Locale.ROOT), kind);
    }
    alias(kinds, Kind.BOOL, "boolean");
    alias(kinds, Kind.INT32, "int", "integer", "smallint", "tinyint", "int16", "uint8", "uint16");
    alias(kinds, Kind.INT64, "bigint", "long", "uint32", "interval");
    alias(kinds, Kind.UINT64, "ubigint");
    alias(kinds, Kind.FLOAT, "real", "float4", "float32");
    alias(kinds, Kind.DOUBLE, "double precision", "float8", "float64");
    alias(kinds, Kind.DECIMAL, "numeric");
    alias(kinds, Kind.STRING, "text", "utf8", "varchar", "char", "character", "character varying");
    alias(kinds, Kind.STRING, "fixedstring", "uuid", "blob", "binary");
    alias(kinds, Kind.DATE, "date32");
    alias(kinds, Kind.TIMESTAMP, "datetime", "datetime64", "timestamp64", "timestamptz");
    alias(kinds, Kind.LIST, "array");
    alias(kinds, Kind.DICT, "map");
    alias(kinds, Kind.ANY, "yson", "json", "variant");
    return Collections.unmodifiableMap(kinds);
  }

  private static void alias(Map<String, Kind> kinds, Kind kind, String... spellings) {
    for (String spelling : spellings) {
      kinds.put(spelling, kind);
    }
  }
}
