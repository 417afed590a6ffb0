package io.plansim.internal.bench.duckdb;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import io.plansim.internal.bench.Options;
import io.plansim.internal.catalog.Catalog;
import io.plansim.internal.catalog.CatalogReader;
import io.plansim.internal.input.Source;
import io.plansim.internal.simulate.Engines;
import io.plansim.internal.simulate.Query;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;

/**
 * Holds plansim's outcomes against the recorded runs of the {@link MemoryWorkload}. It runs no
 * query, and exits with 1 if the held-out runs miss their targets.
 */
public final class MemoryAgreement {
  private static final double LEAST_AGREEMENT = 0.85;

  /** One run, and what plansim says of it. */
  record Verdict(
      String query, boolean heldOut, Limits limits, String real, String predicted, boolean warned) {
    boolean agrees() {
      return real.equals(predicted);
    }

    boolean isFalseComfort() {
      return predicted.equals(Limits.FITS)
          && !warned
          && !Set.of(Limits.FITS, "spills").contains(real);
    }
  }

  private MemoryAgreement() {}

  public static void main(String[] args) {
    Options options = Options.parse("bench.duckdb.MemoryAgreement", args, "--from", "");
    List<Verdict> all = verdicts(Path.of(""), options.path("--from", MemoryWorkload.FOLDER));
    List<Verdict> heldOut = all.stream().filter(Verdict::heldOut).toList();
    System.out.print(report("Fitted", all.stream().filter(run -> !run.heldOut).toList()));
    System.out.print(report("Held out", heldOut));
    System.exit(meetsTargets(heldOut) ? 0 : 1);
  }

  /** {@code root} is the project's folder, and {@code recorded} is what the recorder wrote. */
  static List<Verdict> verdicts(Path root, Path recorded) {
    Catalog catalog = CatalogReader.read(recorded.resolve("catalog.json"));
    Map<String, MemoryWorkload.Item> queries =
        Maps.uniqueIndex(MemoryWorkload.queries(root), MemoryWorkload.Item::name);
    List<Verdict> verdicts = new ArrayList<>();
    for (String line : Source.read(recorded.resolve("runs.csv")).text().lines().skip(1).toList()) {
      String[] cells = line.split(",", -1);
      MemoryWorkload.Item item = requireNonNull(queries.get(cells[0]));
      Limits limits =
          new Limits(
              Integer.parseInt(cells[1]), Long.parseLong(cells[3]), Long.parseLong(cells[4]));
      Query query = Query.of(Engines.named("worker"), Source.of(item.name(), item.sql()), catalog);
      Map<String, Object> facts = limits.on(query).explain().facts();
      boolean warned = !Boolean.FALSE.equals(facts.get("nearMemoryLimit"));
      verdicts.add(
          new Verdict(
              item.name(), item.heldOut(), limits, cells[5], Limits.outcomeIn(facts), warned));
    }
    return verdicts;
  }

  static boolean meetsTargets(List<Verdict> runs) {
    return (double) count(runs, Verdict::agrees) >= LEAST_AGREEMENT * runs.size()
        && runs.stream().noneMatch(Verdict::isFalseComfort);
  }

  static String report(String title, List<Verdict> runs) {
    long right = count(runs, Verdict::agrees);
    StringBuilder text = new StringBuilder();
    text.append(
        String.format(
            Locale.ROOT,
            "%s: %d of %d runs end as predicted (%.1f%%)%n",
            title,
            right,
            runs.size(),
            100.0 * (double) right / runs.size()));
    Map<String, Integer> pairs = new TreeMap<>();
    runs.forEach(
        run -> pairs.merge("DuckDB " + run.real + ", plansim " + run.predicted, 1, Integer::sum));
    pairs.forEach(
        (pair, count) -> text.append(String.format(Locale.ROOT, "%6d  %s%n", count, pair)));
    text.append(
        String.format(
            Locale.ROOT,
            "%6d  fail, though plansim says that they fit and does not warn%n",
            count(runs, Verdict::isFalseComfort)));
    runs.stream()
        .filter(Verdict::isFalseComfort)
        .forEach(run -> text.append("        " + run.query + " " + run.limits + "\n"));
    return text.toString();
  }

  private static long count(List<Verdict> runs, Predicate<Verdict> test) {
    return runs.stream().filter(test).count();
  }
}
