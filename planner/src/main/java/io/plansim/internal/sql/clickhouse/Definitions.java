package io.plansim.internal.sql.clickhouse;

import io.plansim.internal.sql.clickhouse.Syntax.Query;
import io.plansim.internal.sql.clickhouse.Syntax.Term;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The queries and expressions that the enclosing WITH clauses name, innermost first. */
final class Definitions {
  static final Definitions NONE = new Definitions(null, Map.of(), Map.of(), "");

  /** A WITH query, and the definitions that its text sees. */
  record Named(Query query, Definitions definitions) {}

  private final @Nullable Definitions parent;
  private final Map<String, Query> queries;
  private final Map<String, Term> terms;
  private final String hiddenQuery;

  private Definitions(
      @Nullable Definitions parent,
      Map<String, Query> queries,
      Map<String, Term> terms,
      String hiddenQuery) {
    this.parent = parent;
    this.queries = queries;
    this.terms = terms;
    this.hiddenQuery = hiddenQuery;
  }

  Definitions with(Syntax.With with) {
    return new Definitions(this, with.queries(), aliasesIn(with.terms()), "");
  }

  /** The same definitions as a subquery sees them: its own columns go before these expressions. */
  Definitions inherited() {
    return terms.isEmpty() ? this : new Definitions(this, Map.of(), Map.of(), "");
  }

  /** The expressions of the innermost WITH, which go before columns. */
  Map<String, Term> ownTerms() {
    return terms;
  }

  Optional<Term> term(String name) {
    for (Definitions level = this; level != null; level = level.parent) {
      if (level.terms.containsKey(name)) {
        return Optional.of(level.terms.get(name));
      }
    }
    return Optional.empty();
  }

  /** Within its own text, a WITH query's name means what it means outside. */
  Optional<Named> query(List<String> parts) {
    String name = parts.size() == 1 ? parts.get(0) : "";
    for (Definitions level = this; level != null; level = level.parent) {
      Query query = level.queries.get(name);
      if (query != null && !name.equals(level.hiddenQuery)) {
        Definitions seen = new Definitions(level.parent, level.queries, level.terms, name);
        return Optional.of(new Named(query, seen.inherited()));
      }
    }
    return Optional.empty();
  }

  /** Every {@code expression AS name} in the terms, at any depth. */
  static Map<String, Term> aliasesIn(List<Term> terms) {
    Map<String, Term> aliases = new LinkedHashMap<>();
    for (Term root : terms) {
      Syntax.visit(
          root,
          term -> {
            if (term instanceof Syntax.Aliased aliased) {
              aliases.putIfAbsent(aliased.alias(), aliased.term());
            }
          });
    }
    return aliases;
  }
}
