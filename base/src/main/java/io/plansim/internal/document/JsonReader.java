package io.plansim.internal.document;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.io.JsonEOFException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import io.plansim.internal.document.TreeBuilder.Slot;
import io.plansim.internal.input.InputException;
import io.plansim.internal.input.Position;
import java.io.IOException;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** Builds the tree from Jackson's tokens. */
final class JsonReader {
  private static final JsonFactory FACTORY =
      JsonFactory.builder()
          .enable(JsonReadFeature.ALLOW_JAVA_COMMENTS)
          .enable(JsonReadFeature.ALLOW_YAML_COMMENTS)
          .enable(JsonReadFeature.ALLOW_TRAILING_COMMA)
          .build();

  /** The parts of Jackson's messages that speak to a programmer. */
  private static final Pattern INTERNALS =
      Pattern.compile(
          " \\((code \\d+[^)]*|for \\w+ starting at .*|start marker at .*|\\d+, from .*)\\)|:"
              + " enable `.*",
          Pattern.DOTALL);

  /** The text breaks JSON's grammar, as opposed to one of our own rules. */
  static final class NotJson extends InputException {
    private static final long serialVersionUID = 1L;

    NotJson(Position position, String problem) {
      super(position, "not valid JSON: " + problem);
    }
  }

  private final JsonParser parser;
  private final Position stretch;
  private final TreeBuilder tree;

  private JsonReader(JsonParser parser, Position stretch) {
    this.parser = parser;
    this.stretch = stretch;
    this.tree = new TreeBuilder(stretch.source());
  }

  static Node read(Position stretch) {
    try (JsonParser parser = FACTORY.createParser(new StringReader(stretch.text()))) {
      return new JsonReader(parser, stretch).document();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private Node document() throws IOException {
    try {
      if (parser.nextToken() == null) {
        throw new InputException(stretch, "the file is empty");
      }
      Node root = value(Slot.ROOT);
      if (parser.nextToken() != null) {
        throw new NotJson(at(parser.currentTokenLocation()), "more follows the first value");
      }
      return root;
    } catch (JsonEOFException e) {
      throw new NotJson(
          at(parser.currentLocation()), "it ends before a bracket or quote is closed");
    } catch (JsonProcessingException e) {
      JsonLocation where = e.getLocation() != null ? e.getLocation() : parser.currentLocation();
      throw new NotJson(at(where), INTERNALS.matcher(e.getOriginalMessage()).replaceAll(""));
    }
  }

  private Node value(Slot slot) throws IOException {
    int start = offset(parser.currentTokenLocation());
    tree.admit(1, slot.depth(), start);
    JsonToken token = parser.currentToken();
    if (token == JsonToken.START_OBJECT) {
      Map<String, Node> entries = new LinkedHashMap<>();
      while (parser.nextToken() != JsonToken.END_OBJECT) {
        Slot entry =
            tree.entry(slot, entries, parser.currentName(), offset(parser.currentTokenLocation()));
        parser.nextToken();
        entries.put(entry.field(), value(entry));
      }
      return Node.map(tree.place(slot, start, offset(parser.currentLocation())), entries);
    }
    if (token == JsonToken.START_ARRAY) {
      List<Node> items = new ArrayList<>();
      while (parser.nextToken() != JsonToken.END_ARRAY) {
        items.add(value(slot.item()));
      }
      return Node.list(tree.place(slot, start, offset(parser.currentLocation())), items);
    }
    String text = parser.getText();
    boolean quoted = token == JsonToken.VALUE_STRING;
    int end = quoted ? offset(parser.currentLocation()) : start + text.length();
    return Node.scalar(
        tree.place(slot, start, end), token == JsonToken.VALUE_NULL ? null : text, quoted);
  }

  private int offset(JsonLocation location) {
    return stretch.start() + (int) Math.max(0, location.getCharOffset());
  }

  private Position at(JsonLocation location) {
    return stretch.source().at(Math.min(offset(location), stretch.end()));
  }
}
