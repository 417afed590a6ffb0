package io.plansim.internal.sql.clickhouse;

import io.plansim.internal.input.InputException;
import io.plansim.internal.input.Nearest;
import io.plansim.internal.sql.clickhouse.Syntax.Term;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The names that the expressions of one SELECT see. */
final class Scope {
  /**
   * One item of FROM.
   *
   * @param alias its name in the lowered query, unique among all that are in sight
   * @param names what the user may call it
   * @param virtual the columns that {@code *} leaves out
   */
  record Relation(String alias, Set<String> names, Set<String> columns, Set<String> virtual) {}

  record Column(Relation relation, String name) {
    String qualifiedName() {
      return relation.alias() + "." + name;
    }
  }

  final Definitions definitions;

  /** The SELECT whose expression holds this one. */
  final @Nullable Scope outer;

  final List<Relation> relations = new ArrayList<>();
  final Map<String, Term> aliases;
  final Map<String, Syntax.Window> windows;

  /** The aliases being spelled out. In its own definition an alias means the column. */
  final Set<String> expanding = new HashSet<>();

  final List<String> lambdaParameters = new ArrayList<>();

  /** The right-hand copies of USING columns, which {@code *} leaves out. */
  final Set<String> mergedByUsing = new HashSet<>();

  Scope(Syntax.Select select, Definitions definitions, @Nullable Scope outer) {
    this.definitions = definitions;
    this.outer = outer;
    this.windows = select.windows();
    this.aliases = new LinkedHashMap<>(definitions.ownTerms());
    aliases.putAll(Definitions.aliasesIn(select.terms()));
  }

  String unusedAlias(String wanted) {
    String alias = wanted;
    for (int copy = 2; isTaken(alias); copy++) {
      alias = wanted + "#" + copy;
    }
    return alias;
  }

  private boolean isTaken(String alias) {
    return relations.stream().anyMatch(relation -> relation.alias().equals(alias))
        || (outer != null && outer.isTaken(alias));
  }

  /** The column that a name means among some relations. The leftmost one that has it wins. */
  static Optional<Column> column(List<String> parts, List<Relation> relations) {
    for (int split = parts.size() - 1; split >= 0; split--) {
      String table = String.join(".", parts.subList(0, split));
      String name = String.join(".", parts.subList(split, parts.size()));
      for (Relation relation : relations) {
        if ((split == 0 || relation.names().contains(table)) && relation.columns().contains(name)) {
          return Optional.of(new Column(relation, name));
        }
      }
    }
    return Optional.empty();
  }

  /** Whether the name is an alias or a column here. */
  boolean knows(Syntax.Name name) {
    String joined = String.join(".", name.parts());
    return aliases.containsKey(joined)
        || definitions.term(joined).isPresent()
        || column(name.parts(), relations).isPresent();
  }

  List<Column> columnsOf(Syntax.Star star) {
    boolean ofAll = star.table().isEmpty();
    List<Relation> starred =
        relations.stream()
            .filter(relation -> ofAll || relation.names().contains(star.table()))
            .toList();
    if (starred.isEmpty()) {
      throw new InputException(star.at(), "FROM has no table for " + star.at().text());
    }
    Pattern matching = star.matching();
    return starred.stream()
        .flatMap(relation -> relation.columns().stream().map(name -> new Column(relation, name)))
        .filter(column -> !star.except().contains(column.name()))
        .filter(column -> !column.relation().virtual().contains(column.name()))
        .filter(column -> !ofAll || !mergedByUsing.contains(column.qualifiedName()))
        .filter(column -> matching == null || Patterns.occurs(matching, column.name(), star.at()))
        .toList();
  }

  InputException unknown(Syntax.Name name) {
    String written = String.join(".", name.parts());
    List<String> known = new ArrayList<>(aliases.keySet());
    for (Relation relation : relations) {
      String prefix = name.parts().size() > 1 ? relation.alias() + "." : "";
      relation.columns().forEach(column -> known.add(prefix + column));
    }
    return new InputException(
        name.at(), "unknown column " + written + Nearest.hint(written, known));
  }
}
