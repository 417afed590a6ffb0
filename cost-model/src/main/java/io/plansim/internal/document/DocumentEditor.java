package io.plansim.internal.document;

import io.plansim.internal.input.InputException;
import io.plansim.internal.input.Position;
import io.plansim.internal.input.Source;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** Changes a document's values in its text, so that its comments and layout stay. */
public final class DocumentEditor {
  private record Edit(int start, int end, String text) {}

  private final String text;
  private final DocumentWriter writer;
  private final List<Edit> edits = new ArrayList<>();

  private DocumentEditor(String text, DocumentWriter writer) {
    this.text = text;
    this.writer = writer;
  }

  /**
   * The text of a document once it holds the wanted values. Where edits cannot give that, as when a
   * value changes that an alias repeats, the document is written anew, without its comments.
   *
   * @param wanted in the classes of {@link Node#toJava}
   */
  public static String edit(Node document, Map<String, @Nullable Object> wanted) {
    Source source = document.position().source();
    boolean isJson = source.text().startsWith("{", document.position().start());
    DocumentEditor editor =
        new DocumentEditor(source.text(), isJson ? DocumentWriter.JSON : DocumentWriter.YAML);
    editor.change(document, wanted);
    String edited = editor.applied();
    return holds(Source.of(source.name(), edited), wanted)
        ? edited
        : editor.writer.document(wanted);
  }

  private static boolean holds(Source edited, Object wanted) {
    try {
      return wanted.equals(Documents.read(edited).toJava());
    } catch (InputException brokenByAnEdit) {
      return false;
    }
  }

  private void change(Node node, @Nullable Object wanted) {
    if (Objects.equals(node.toJava(), wanted)) {
      return;
    }
    boolean isAlias = text.startsWith("*", node.position().start());
    if (!isAlias && node.isMap() && wanted instanceof Map<?, ?> map && changeMap(node, map)) {
      return;
    }
    if (!isAlias && node.isList() && wanted instanceof List<?> list && changeList(node, list)) {
      return;
    }
    Position old = node.position();
    // A list's dashes may stand as far left as its key, which a list in brackets may not.
    String lead =
        old.start() == old.end() || (node.isList() && !isAlias && !isFlow(node)) ? " " : "";
    edits.add(new Edit(old.start(), old.end(), lead + writer.oneLine(wanted)));
  }

  private boolean changeMap(Node node, Map<?, ?> wanted) {
    Position span = node.position();
    // A merge key brings in fields that stand elsewhere; a change to one of those is a new field.
    List<Node> own =
        node.entries().values().stream()
            .filter(
                value ->
                    value.position().start() >= span.start()
                        && value.position().end() <= span.end())
            .toList();
    if (own.isEmpty() || !wanted.keySet().containsAll(node.entries().keySet())) {
      return false;
    }
    List<Map.Entry<?, ?>> added = new ArrayList<>();
    for (Map.Entry<?, ?> field : wanted.entrySet()) {
      Node value = node.entries().get(field.getKey().toString());
      if (value != null && own.contains(value)) {
        change(value, field.getValue());
      } else if (value == null || !Objects.equals(value.toJava(), field.getValue())) {
        added.add(field);
      }
    }
    Node last = own.get(own.size() - 1);
    append(
        node,
        last,
        added,
        (field, indent) -> writer.field(field.getKey(), field.getValue(), indent));
    return true;
  }

  private boolean changeList(Node node, List<?> wanted) {
    List<Node> items = node.items();
    if (items.isEmpty() || wanted.size() < items.size()) {
      return false;
    }
    for (int i = 0; i < items.size(); i++) {
      change(items.get(i), wanted.get(i));
    }
    boolean inBrackets = isFlow(node) && writer == DocumentWriter.YAML;
    append(
        node,
        items.get(items.size() - 1),
        wanted.subList(items.size(), wanted.size()),
        (item, indent) -> inBrackets ? writer.oneLine(item) : writer.item(item, indent));
    return true;
  }

  /** Adds entries after the last of a map or list, laid out like it. */
  private <T> void append(
      Node parent, Node last, List<T> added, BiFunction<T, String, String> write) {
    if (added.isEmpty()) {
      return;
    }
    int entryStart = last.keyPosition().start();
    int end = last.position().end();
    String indent;
    String separator;
    if (isFlow(parent)) {
      String before = text.substring(lineStart(entryStart), entryStart);
      indent = before.isBlank() ? before : "";
      separator = before.isBlank() ? ",\n" + indent : ", ";
    } else {
      int first = parent.isList() ? text.lastIndexOf('-', entryStart - 1) : entryStart;
      indent = " ".repeat(first - lineStart(first));
      separator = "\n" + indent;
      // A comment stays with the value before it.
      int lineEnd = text.indexOf('\n', end - 1);
      end = lineEnd < 0 ? text.length() : lineEnd;
    }
    StringBuilder more = new StringBuilder();
    added.forEach(entry -> more.append(separator).append(write.apply(entry, indent)));
    edits.add(new Edit(end, end, more.toString()));
  }

  private boolean isFlow(Node collection) {
    List<Node> children =
        collection.isList() ? collection.items() : List.copyOf(collection.entries().values());
    int end = collection.position().end();
    boolean closes = text.startsWith("}", end - 1) || text.startsWith("]", end - 1);
    return closes && children.stream().noneMatch(child -> child.position().end() == end);
  }

  private int lineStart(int offset) {
    return text.lastIndexOf('\n', offset - 1) + 1;
  }

  private String applied() {
    edits.sort(Comparator.comparingInt(Edit::start));
    StringBuilder result = new StringBuilder();
    int copied = 0;
    for (Edit edit : edits) {
      result.append(text, copied, Math.max(copied, edit.start())).append(edit.text());
      copied = Math.max(copied, edit.end());
    }
    return result.append(text, copied, text.length()).toString();
  }
}
