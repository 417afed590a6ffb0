package io.plansim.internal.sql.standard;

import io.plansim.internal.logical.Insert;
import io.plansim.internal.sql.syntax.Syntax;
import io.plansim.internal.sql.syntax.Syntax.Query;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A parsed statement. */
sealed interface Parsed {
  /** A query, and the table that it is written to. */
  record Plan(Query query, @Nullable Target target) implements Parsed {}

  record Target(
      Insert.Mode mode, List<String> name, List<String> columns, List<String> partitionedBy) {}

  record CreateView(Syntax.NamedQuery view) implements Parsed {}

  record Drop(String name) implements Parsed {}
}
