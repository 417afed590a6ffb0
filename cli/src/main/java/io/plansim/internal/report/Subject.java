package io.plansim.internal.report;

import static io.plansim.internal.report.Markup.el;
import static io.plansim.internal.report.Markup.fragment;

import io.plansim.internal.simulate.Query;
import java.util.Collection;
import java.util.List;
import java.util.stream.Collectors;

/**
 * What a report was asked about.
 *
 * @param name such as a scenario's path
 */
public record Subject(String name, List<Asked> queries) {
  /** {@code saved} has the script and the catalog as their files do. */
  public record Asked(Query saved, Query query) {}

  /** For queries whose scripts and catalogs are as saved. */
  public static Subject of(String name, Collection<Query> queries) {
    return new Subject(name, queries.stream().map(query -> new Asked(query, query)).toList());
  }

  /** Says that it is a prediction, for which engine, and under which inputs. */
  Markup preface() {
    String engines =
        queries.stream()
            .map(asked -> asked.query().engine())
            .map(engine -> engine.name() + " (" + engine.version() + ")")
            .distinct()
            .collect(Collectors.joining(", "));
    List<Inputs.Row> rows =
        queries.stream()
            .flatMap(asked -> Inputs.between(bare(asked.saved()), asked.query()).stream())
            .distinct()
            .toList();
    return el("section.preface")
        .add(
            el(
                "p",
                "A prediction"
                    + (engines.isEmpty() ? "" : " for " + engines)
                    + ", from the script and the tables' statistics. Nothing was run."),
            rows.isEmpty()
                ? fragment()
                : Inputs.table(
                    rows, "In the script, the catalog or the defaults", "In this report"));
  }

  private static Query bare(Query saved) {
    return Query.of(saved.engine(), saved.script(), saved.sizes().catalog());
  }
}
