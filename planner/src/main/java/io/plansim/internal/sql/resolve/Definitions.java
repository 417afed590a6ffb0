package io.plansim.internal.sql.resolve;

import io.plansim.internal.input.InputException;
import io.plansim.internal.logical.Block;
import io.plansim.internal.sql.Dialect;
import io.plansim.internal.sql.Dialect.Feature;
import io.plansim.internal.sql.SqlErrors;
import io.plansim.internal.sql.syntax.Syntax;
import io.plansim.internal.sql.syntax.Syntax.Aliased;
import io.plansim.internal.sql.syntax.Syntax.Name;
import io.plansim.internal.sql.syntax.Syntax.Term;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The queries and expressions that the enclosing WITH clauses and the script's views name. */
final class Definitions {
  /** A WITH query or view, and the definitions that its text sees. */
  record Found(Syntax.NamedQuery named, Block.Role role, Definitions definitions) {}

  private record Entry(Syntax.NamedQuery named, int place) {}

  private final Dialect dialect;
  private final @Nullable Definitions parent;
  private final Map<String, Entry> queries;
  private final Map<String, Term> terms;
  private final boolean recursive;

  /** The place of the query whose text sees these definitions. */
  private final int reader;

  private Definitions(
      Dialect dialect,
      @Nullable Definitions parent,
      Map<String, Entry> queries,
      Map<String, Term> terms,
      boolean recursive,
      int reader) {
    this.dialect = dialect;
    this.parent = parent;
    this.queries = queries;
    this.terms = terms;
    this.recursive = recursive;
    this.reader = reader;
  }

  static Definitions of(Collection<Syntax.NamedQuery> views, Dialect dialect) {
    return new Definitions(
        dialect, null, byName(views, dialect), Map.of(), false, Integer.MAX_VALUE);
  }

  Definitions with(Syntax.With with) {
    return new Definitions(
        dialect,
        this,
        byName(with.queries(), dialect),
        aliasesIn(with.terms()),
        with.recursive(),
        Integer.MAX_VALUE);
  }

  private static Map<String, Entry> byName(Collection<Syntax.NamedQuery> queries, Dialect dialect) {
    Map<String, Entry> entries = new HashMap<>();
    for (Syntax.NamedQuery named : queries) {
      if (entries.put(dialect.key(named.name()), new Entry(named, entries.size())) != null) {
        throw new InputException(named.at(), "WITH defines '" + named.name() + "' twice");
      }
    }
    return entries;
  }

  /** The same definitions as a subquery sees them: its own columns go before these expressions. */
  Definitions inherited() {
    return terms.isEmpty() ? this : new Definitions(dialect, this, Map.of(), Map.of(), false, 0);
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

  /** Only a view may be named with its database. */
  Optional<Found> query(Name name) {
    for (Definitions level = this; level != null; level = level.parent) {
      Entry entry = level.queries.get(dialect.key(name.last()));
      boolean isView = level.parent == null;
      if (entry != null && (isView || name.parts().size() == 1) && level.sees(entry, name)) {
        Definitions seen =
            new Definitions(
                dialect, level.parent, level.queries, level.terms, level.recursive, entry.place());
        return Optional.of(
            new Found(entry.named(), isView ? Block.Role.VIEW : Block.Role.WITH, seen.inherited()));
      }
    }
    return Optional.empty();
  }

  /** In its own text a query's name means what it means outside, and so mostly do later ones. */
  private boolean sees(Entry entry, Name name) {
    if (recursive && entry.place() == reader) {
      throw SqlErrors.notModelled(name.at(), "a recursive WITH query");
    }
    boolean seesLater = parent == null || dialect.has(Feature.CLICKHOUSE_NAMES);
    return entry.place() < reader || (entry.place() > reader && seesLater);
  }

  /** Every {@code expression AS name} in the terms, at any depth. */
  static Map<String, Term> aliasesIn(List<Term> terms) {
    Map<String, Term> aliases = new LinkedHashMap<>();
    for (Term root : terms) {
      Syntax.visit(
          root,
          term -> {
            if (term instanceof Aliased aliased) {
              aliases.putIfAbsent(aliased.alias(), aliased.term());
            }
          });
    }
    return aliases;
  }
}
