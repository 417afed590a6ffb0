package io.plansim.internal.importer.yt;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.google.common.base.CharMatcher;
import io.plansim.internal.input.InputException;
import io.plansim.internal.input.Limit;
import io.plansim.internal.input.Position;
import io.plansim.internal.input.Source;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Reads text YSON, and the JSON that YTsaurus makes of it: the same structure with other
 * punctuation, and with attributes under {@code $attributes} beside a {@code $value}.
 */
public final class YsonReader {
  private static final Limit DEPTH = new Limit("levels of nesting in YSON", 200);
  private static final Limit VALUES =
      new Limit("values in the output of one yt command", 2_000_000);
  private static final Pattern BARE = Pattern.compile("%?[\\p{L}\\p{N}_.+/-]++");
  private static final Pattern UNSIGNED = Pattern.compile("\\d++u");
  private static final Pattern CODE =
      Pattern.compile("x(\\p{XDigit}{1,2})|u(\\p{XDigit}{4})|([0-7]{1,3})");
  private static final String ESCAPES = "ntrbfav";
  private static final String ESCAPED = "\n\t\r\b\f\007\013";

  private Source source = Source.of("", "");
  private String text = "";
  private int at;
  private int values;
  private boolean isJson;

  /** Daily tables repeat one schema, which is most of a listing. It is parsed once. */
  private @Nullable Yson lastSchema;

  private String lastSchemaText = "";

  /** Every top-level value, so that the outputs of several commands may share a file. */
  public List<Yson> readAll(Source outputs) {
    source = outputs;
    text = outputs.text();
    at = 0;
    values = 0;
    List<Yson> all = new ArrayList<>();
    while (skipBlanks()) {
      isJson = false;
      all.add(value(0));
      take(';');
    }
    return all;
  }

  private Yson schema(int depth) {
    skipBlanks();
    if (lastSchema != null && text.startsWith(lastSchemaText, at)) {
      at += lastSchemaText.length();
      return lastSchema;
    }
    int start = at;
    Yson schema = value(depth);
    if (schema.items() != null) {
      lastSchema = schema;
      lastSchemaText = text.substring(start, at);
    }
    return schema;
  }

  private Yson value(int depth) {
    skipBlanks();
    Position position = source.at(at);
    DEPTH.check(depth, position);
    VALUES.check(++values, position);
    Map<String, Yson> attributes = take('<') ? entries('>', depth) : Map.of();
    if (take('{')) {
      return unwrapped(new Yson(position, attributes, entries('}', depth), null, null));
    }
    if (take('[')) {
      List<Yson> items = new ArrayList<>();
      until(']', () -> items.add(value(depth + 1)));
      return new Yson(position, attributes, null, items, null);
    }
    return new Yson(position, attributes, null, null, take('#') ? null : scalar());
  }

  private static Yson unwrapped(Yson map) {
    Yson value = requireNonNull(map.entries()).get("$value");
    if (value == null) {
      return map;
    }
    Map<String, Yson> attributes = map.get("$attributes").map(Yson::entries).orElse(Map.of());
    return new Yson(map.position(), attributes, value.entries(), value.items(), value.text());
  }

  private Map<String, Yson> entries(char closing, int depth) {
    Map<String, Yson> entries = new LinkedHashMap<>();
    until(
        closing,
        () -> {
          String key = take('"') ? quoted() : bare("a key");
          if (take(':')) {
            isJson = true;
          } else if (!take('=')) {
            throw expected("'=' after the key");
          }
          entries.put(key, key.equals("schema") ? schema(depth + 1) : value(depth + 1));
        });
    return entries;
  }

  private void until(char closing, Runnable item) {
    while (!take(closing)) {
      item.run();
      if (!take(';') && !take(',')) {
        if (!take(closing)) {
          throw expected("'" + (isJson ? ',' : ';') + "' or '" + closing + "'");
        }
        return;
      }
    }
  }

  private @Nullable String scalar() {
    if (take('"')) {
      return quoted();
    }
    String word = bare("a value");
    if (isJson && word.equals("null")) {
      return null;
    }
    int end = word.length() - (word.endsWith("u") && UNSIGNED.matcher(word).matches() ? 1 : 0);
    return word.substring(word.startsWith("%") ? 1 : 0, end);
  }

  private String bare(String what) {
    Matcher word = BARE.matcher(text).region(at, text.length());
    if (!word.lookingAt()) {
      throw expected(what);
    }
    at = word.end();
    return word.group();
  }

  private String quoted() {
    int start = at - 1;
    StringBuilder value = new StringBuilder();
    while (at < text.length() && text.charAt(at) != '"') {
      char c = text.charAt(at++);
      value.append(c == '\\' && at < text.length() ? escape() : c);
    }
    if (at == text.length()) {
      throw new InputException(
          source.at(start), "this string never ends; was the output cut short?");
    }
    at++;
    return decoded(value.toString());
  }

  private char escape() {
    Matcher code = CODE.matcher(text).region(at, text.length());
    if (code.lookingAt()) {
      at = code.end();
      return (char)
          (code.group(3) == null
              ? Integer.parseInt(code.group().substring(1), 16)
              : Integer.parseInt(code.group(), 8));
    }
    char c = text.charAt(at++);
    return ESCAPES.indexOf(c) < 0 ? c : ESCAPED.charAt(ESCAPES.indexOf(c));
  }

  /** A YSON string is bytes, which both formats print one by one; a name's are UTF-8. */
  private static String decoded(String bytes) {
    if (CharMatcher.ascii().matchesAllOf(bytes) || bytes.chars().anyMatch(code -> code > 0xFF)) {
      return bytes;
    }
    try {
      return UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes.getBytes(ISO_8859_1))).toString();
    } catch (CharacterCodingException notText) {
      return bytes;
    }
  }

  private boolean take(char sign) {
    boolean found = skipBlanks() && text.charAt(at) == sign;
    at += found ? 1 : 0;
    return found;
  }

  /** Says whether any text is left. */
  private boolean skipBlanks() {
    while (at < text.length()
        && (Character.isWhitespace(text.charAt(at)) || Character.isSpaceChar(text.charAt(at)))) {
      at++;
    }
    return at < text.length();
  }

  private InputException expected(String what) {
    String cure = "";
    if (!skipBlanks()) {
      cure = ", but the text ends; was the output cut short?";
    } else if (text.charAt(at) < ' ') {
      cure = "; for binary YSON, ask yt for --format '<format=text>yson'";
    }
    return new InputException(source.at(at), "not YSON or JSON: expected " + what + cure);
  }
}
