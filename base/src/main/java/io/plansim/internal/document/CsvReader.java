package io.plansim.internal.document;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.dataformat.csv.CsvFactory;
import com.fasterxml.jackson.dataformat.csv.CsvSchema;
import io.plansim.internal.document.TreeBuilder.Slot;
import io.plansim.internal.input.InputException;
import io.plansim.internal.input.Limit;
import io.plansim.internal.input.Position;
import io.plansim.internal.input.Source;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * Reads the rows of a CSV file as maps. The header is the first line that names the first known
 * field, and shows the separator. Titles above it, blank rows and {@code #} comments are skipped.
 */
public final class CsvReader {
  private static final Limit CELLS = new Limit("cells in one row of CSV", 1000);
  private static final Limit LINE = new Limit("characters in one row of CSV", 100_000);
  private static final CsvFactory FACTORY = new CsvFactory();
  private static final List<Character> SEPARATORS = List.of(',', ';', '\t', '|');

  /** Not 1,500, which may as well be fifteen hundred. */
  private static final Pattern DECIMAL_COMMA =
      Pattern.compile("(0,\\d+|\\d[\\d\\h]*,(\\d{1,2}|\\d{4,}))(\\D.*)?");

  private final Source source;
  private final TreeBuilder tree;
  private int next;

  private CsvReader(Source source) {
    this.source = source;
    this.tree = new TreeBuilder(source);
  }

  /** One map a row, from the header's names to the cells that are not empty. */
  public static List<Node> rows(Source source, Fields.Names known, Limit rowLimit) {
    return new CsvReader(source).read(known, rowLimit);
  }

  private List<Node> read(Fields.Names known, Limit rowLimit) {
    String wanted = known.all().get(0);
    while (next < source.text().length()) {
      Position line = nextLine();
      for (char separator : SEPARATORS) {
        boolean isHeader =
            !isComment(line)
                && Pattern.compile(Pattern.quote("" + separator))
                    .splitAsStream(line.text().replace("\"", ""))
                    .anyMatch(name -> wanted.equals(known.meantBy(name)));
        if (isHeader && line.text().indexOf(separator) >= 0) {
          return rowsUnder(line, separator, rowLimit);
        }
      }
    }
    throw new InputException(
        source.at(0),
        "no header line has a column '"
            + wanted
            + "' and another; the columns are "
            + String.join(", ", known.all()));
  }

  private List<Node> rowsUnder(Position headerLine, char separator, Limit rowLimit) {
    List<String> header = cells(headerLine, separator);
    List<Node> rows = new ArrayList<>();
    while (next < source.text().length()) {
      Position line = nextLine();
      if (isComment(line)) {
        continue;
      }
      // A quoted cell may hold line breaks.
      while (line.text().chars().filter(c -> c == '"').count() % 2 != 0) {
        if (next >= source.text().length()) {
          throw new InputException(line, "a quote in this row is never closed");
        }
        line = line.through(nextLine());
        LINE.check(line.end() - line.start(), line);
      }
      List<String> cells = cells(line, separator);
      if (!cells.equals(header) && cells.stream().anyMatch(cell -> !cell.isEmpty())) {
        rowLimit.check(rows.size() + 1L, line);
        rows.add(row(line, cells, headerLine, header));
      }
    }
    return rows;
  }

  private Node row(Position line, List<String> cells, Position headerLine, List<String> header) {
    if (cells.stream().skip(header.size()).anyMatch(cell -> !cell.isEmpty())) {
      throw new InputException(
          line,
          "this row has %s cells and the header %s; quote a cell that holds the separator"
              .formatted(cells.size(), header.size()));
    }
    Map<String, Node> entries = new LinkedHashMap<>();
    String text = line.text();
    int offset = 0;
    for (int column = 0; column < Math.min(cells.size(), header.size()); column++) {
      String cell = cells.get(column);
      String name = header.get(column);
      offset = Math.max(offset, text.indexOf(cell, offset));
      if (!cell.isEmpty() && !name.isEmpty()) {
        int start = line.start() + offset;
        Slot slot =
            tree.entry(
                Slot.ROOT, entries, name, headerLine.start() + headerLine.text().indexOf(name));
        String value = DECIMAL_COMMA.matcher(cell).matches() ? cell.replaceFirst(",", ".") : cell;
        tree.admit(1, slot.depth(), start);
        entries.put(
            name, Node.scalar(tree.place(slot, start, start + cell.length()), value, false));
      }
      offset += cell.length();
    }
    return Node.map(tree.place(Slot.ROOT, line.start(), line.end()), entries);
  }

  private static List<String> cells(Position line, char separator) {
    List<String> cells = new ArrayList<>();
    // Jackson takes a quote for one only at the very start of a cell.
    String text =
        line.text()
            .replaceAll("(^|\\Q" + separator + "\\E) ++\"(?!\\Q" + separator + "\\E|$)", "$1\"");
    try (JsonParser parser = FACTORY.createParser(text)) {
      parser.setSchema(CsvSchema.emptySchema().withColumnSeparator(separator));
      for (JsonToken token = parser.nextToken(); token != null; token = parser.nextToken()) {
        if (token.isScalarValue()) {
          cells.add(parser.getText().strip());
          CELLS.check(cells.size(), line);
        }
      }
    } catch (JsonProcessingException e) {
      throw new InputException(line, "not valid CSV: a quote is out of place in this row", e);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return cells;
  }

  private static boolean isComment(Position line) {
    return line.text().stripLeading().startsWith("#");
  }

  private Position nextLine() {
    int newline = source.text().indexOf('\n', next);
    Position line = source.span(next, newline < 0 ? source.text().length() : newline);
    LINE.check(line.end() - line.start(), line);
    next = line.end() + 1;
    return line;
  }
}
