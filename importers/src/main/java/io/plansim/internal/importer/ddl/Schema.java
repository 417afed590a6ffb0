package io.plansim.internal.importer.ddl;

import io.plansim.internal.catalog.Table;
import io.plansim.internal.importer.common.ImportRequest;
import io.plansim.internal.input.InputException;
import io.plansim.internal.input.Position;
import io.plansim.internal.input.Source;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The tables that a script creates. They have no size yet. */
public final class Schema {
  private static final String[] TABLE_ADJECTIVES = {
    "OR",
    "REPLACE",
    "GLOBAL",
    "LOCAL",
    "TEMP",
    "TEMPORARY",
    "EXTERNAL",
    "UNLOGGED",
    "FOREIGN",
    "TRANSIENT"
  };

  private final ImportRequest request;
  private final Map<String, CreateTable> tables = new LinkedHashMap<>();

  public Schema(ImportRequest request) {
    this.request = request;
  }

  /** Takes each CREATE TABLE, and each primary key that an ALTER TABLE adds. It skips the rest. */
  public Schema add(Source script) {
    DdlScanner.forEachStatement(script, this::add);
    return this;
  }

  public List<Table> tables() {
    return tables.values().stream().map(CreateTable::table).toList();
  }

  private void add(Phrase statement) {
    if (statement.startsWith("ALTER", "TABLE")) {
      alter(statement.from(2).without("IF", "EXISTS").without("ONLY"));
      return;
    }
    Phrase rest = statement.without("CREATE");
    while (!rest.isEmpty() && rest.get(0).is(TABLE_ADJECTIVES)) {
      rest = rest.from(1);
    }
    if (statement.startsWith("CREATE") && rest.startsWith("TABLE")) {
      create(rest.from(1).without("IF", "NOT", "EXISTS"), statement.position());
    } else {
      rest = statement;
    }
    rest.after("CREATE", "TABLE")
        .ifPresent(
            next -> {
              throw new InputException(
                  next.isEmpty() ? statement.position() : next.position(),
                  "a semicolon is missing before this CREATE TABLE");
            });
  }

  private void create(Phrase named, Position place) {
    Spelling spelling = named.after("ENGINE").isPresent() ? Spelling.AS_WRITTEN : Spelling.FOLDED;
    Phrase name = nameIn(named);
    if (name.isEmpty()) {
      throw new InputException(place, "this CREATE TABLE names no table");
    }
    String table = spelling.ofTable(name);
    Phrase rest = named.from(name.size());
    rest = rest.startsWith("ON", "CLUSTER") ? rest.from(3) : rest;
    if (!rest.startsWithGroup() || rest.list().isEmpty() || rest.list().get(0).startsWith("LIKE")) {
      request.warn(
          "no-schema", "'" + table + "' lists no columns, and is left out", name.position());
    } else if (tables.put(table, new CreateTable(table, rest, spelling, request)) != null) {
      request.warn(
          "repeated-table",
          "'" + table + "' is created twice; the later one is taken",
          name.position());
    }
  }

  private void alter(Phrase named) {
    Phrase name = nameIn(named);
    CreateTable table =
        tables.getOrDefault(
            Spelling.FOLDED.ofTable(name), tables.get(Spelling.AS_WRITTEN.ofTable(name)));
    if (table == null) {
      return;
    }
    for (Phrase change : named.from(name.size()).items()) {
      if (change.startsWith("ADD")) {
        table.addElement(change.from(1).without("COLUMN").without("IF", "NOT", "EXISTS"));
      } else if (change.startsWith("DROP", "COLUMN")
          || change.startsWith("RENAME")
          || change.startsWith("MODIFY")) {
        request.warn("not-modelled", "this change to the table is not applied", change.position());
      }
    }
  }

  /** The names and dots that a phrase starts with. */
  static Phrase nameIn(Phrase phrase) {
    int end = 0;
    while (end < phrase.size()
        && (end % 2 == 0 ? phrase.get(end).isName() : phrase.get(end).is("."))) {
      end++;
    }
    return new Phrase(phrase.pieces().subList(0, end));
  }
}
