package io.plansim.internal.document;

import io.plansim.internal.input.InputException;
import io.plansim.internal.input.Source;
import java.util.HashMap;
import java.util.Map;

/** What the JSON and YAML readers share: the limits, and the rule that a key stands once. */
final class TreeBuilder {
  /** Where the next value goes: under which field, whose key starts where, at what depth. */
  record Slot(String field, int keyStart, int depth) {
    static final Slot ROOT = new Slot("the file", -1, 0);

    Slot item() {
      return new Slot(field, -1, depth + 1);
    }
  }

  private final Source source;
  private final Map<String, String> keys = new HashMap<>();
  private long values;

  TreeBuilder(Source source) {
    this.source = source;
  }

  long values() {
    return values;
  }

  /** Counts values, which reach down to the given depth, against the limits. */
  void admit(long count, int depth, int offset) {
    values += count;
    Documents.VALUES.check(values, source.at(offset));
    Documents.DEPTH.check(depth, source.at(offset));
  }

  /** The slot of a map's next entry. */
  Slot entry(Slot map, Map<String, Node> earlier, String key, int keyStart) {
    Node first = earlier.get(key);
    if (first != null) {
      throw new InputException(
          source.at(keyStart),
          "'"
              + key
              + "' is given twice, first on line "
              + first.keyPosition().line()
              + "; keep one");
    }
    // A large catalog repeats a few keys a million times.
    return new Slot(keys.computeIfAbsent(key, same -> same), keyStart, map.depth() + 1);
  }

  Node.Place place(Slot slot, int start, int end) {
    int keyStart = slot.keyStart() < 0 ? start : slot.keyStart();
    return new Node.Place(source, slot.field(), keyStart, start, end);
  }
}
