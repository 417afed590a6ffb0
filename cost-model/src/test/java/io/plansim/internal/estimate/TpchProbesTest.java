package io.plansim.internal.estimate;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.plansim.internal.catalog.CatalogReader;
import io.plansim.internal.catalog.Catalogs;
import io.plansim.internal.input.Source;
import io.plansim.internal.number.Units;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The estimator against the true row counts of TPC-H at scale 1. */
class TpchProbesTest {
  private static final Sizes SIZES = Sizes.of(CatalogReader.read(Catalogs.TPCH));
  private static final String OF_1994 = "o_orderdate GE 1994-01-01 and o_orderdate LT 1995-01-01";

  private final Fixture tpch = new Fixture(SIZES);

  private record Probe(String name, long truth, Estimate estimate) {
    double factor() {
      double ratio = estimate.rows() / (double) truth;
      return Math.max(ratio, 1 / ratio);
    }
  }

  @Test
  void eightOfNineAreWithinTwofold() {
    List<String> missed =
        probes().stream().filter(probe -> probe.factor() > 2).map(Probe::name).toList();
    assertEquals(List.of("The joins of q3"), missed);
  }

  @Test
  void theManualShowsTheseFigures() {
    String manual = Source.read(Path.of("../docs/catalog.md")).text();
    List<String> rows =
        probes().stream()
            .map(
                probe ->
                    "| %s | %s | %s |"
                        .formatted(
                            probe.name(),
                            Units.exact(probe.truth()),
                            Units.exact(probe.estimate().rowCount())))
            .toList();
    assertTrue(rows.stream().allMatch(manual::contains), () -> String.join("\n", rows));
  }

  @Test
  void joinOrderDoesNotChangeTheEstimate() {
    Estimate facts =
        tpch.join(tpch.scan("lineitem"), tpch.scan("supplier"), "l_suppkey EQ s_suppkey");
    facts = tpch.join(facts, tpch.scan("orders", OF_1994), "l_orderkey EQ o_orderkey");
    facts =
        tpch.join(
            tpch.scan("customer"), facts, "c_custkey EQ o_custkey and c_nationkey EQ s_nationkey");
    facts =
        tpch.join(
            facts,
            tpch.scan("nation"),
            "s_nationkey EQ n_nationkey and c_nationkey EQ n_nationkey");
    facts = tpch.join(facts, tpch.scan("region", "r_name EQ ASIA"), "n_regionkey EQ r_regionkey");
    assertEquals(q5(tpch).rows(), facts.rows(), 1);
  }

  @Test
  void aCompositeKeyIsKnownThroughEqualColumns() {
    Estimate items = tpch.join(tpch.scan("part"), tpch.scan("lineitem"), "p_partkey EQ l_partkey");
    items = tpch.join(items, tpch.scan("supplier"), "s_suppkey EQ l_suppkey");
    items =
        tpch.join(
            items, tpch.scan("partsupp"), "p_partkey EQ ps_partkey and s_suppkey EQ ps_suppkey");
    assertEquals(6_001_215, items.rowCount());
  }

  @Test
  void aKeyDeterminesTheOtherColumnsOfItsTable() {
    Estimate orders =
        tpch.join(tpch.scan("customer"), tpch.scan("orders"), "c_custkey EQ o_custkey");
    assertEquals(
        99_996, orders.groups(tpch.ids("c_custkey", "c_name", "c_phone", "c_mktsegment")), 1);
  }

  @Test
  void aKeyJoinGrowsInProportionToTheScale() {
    assertEquals(1000, q5(new Fixture(SIZES.scaled(1000))).rows() / q5(tpch).rows(), 1);
  }

  private List<Probe> probes() {
    Estimate lineitem = tpch.scan("lineitem");
    return List.of(
        new Probe("`orders` of 1994", 227_597, tpch.scan("orders", OF_1994)),
        new Probe(
            "`l_shipdate <= 1998-09-02`",
            5_916_591,
            tpch.scan("lineitem", "l_shipdate LE 1998-09-02")),
        new Probe(
            "`p_type =` one value", 1_451, tpch.scan("part", "p_type EQ ECONOMY_ANODIZED_STEEL")),
        new Probe(
            "`GROUP BY l_suppkey`",
            10_000,
            tpch.estimator.aggregate(lineitem, tpch.ids("l_suppkey"), List.of())),
        new Probe(
            "`supplier` join `nation`",
            10_000,
            tpch.join(tpch.scan("supplier"), tpch.scan("nation"), "s_nationkey EQ n_nationkey")),
        new Probe(
            "`orders` join `lineitem`",
            6_001_215,
            tpch.join(tpch.scan("orders"), lineitem, "o_orderkey EQ l_orderkey")),
        new Probe(
            "`lineitem` join `partsupp`, two keys",
            6_001_215,
            tpch.join(
                lineitem,
                tpch.scan("partsupp"),
                "l_partkey EQ ps_partkey and l_suppkey EQ ps_suppkey")),
        new Probe("The joins of q3", 30_519, q3()),
        new Probe("The joins of q5", 7_243, q5(tpch)));
  }

  private Estimate q3() {
    Estimate orders =
        tpch.join(
            tpch.scan("customer", "c_mktsegment EQ BUILDING"),
            tpch.scan("orders", "o_orderdate LT 1995-03-15"),
            "c_custkey EQ o_custkey");
    return tpch.join(
        orders, tpch.scan("lineitem", "l_shipdate GT 1995-03-15"), "l_orderkey EQ o_orderkey");
  }

  private static Estimate q5(Fixture tpch) {
    Estimate joined =
        tpch.join(
            tpch.scan("region", "r_name EQ ASIA"),
            tpch.scan("nation"),
            "n_regionkey EQ r_regionkey");
    joined = tpch.join(joined, tpch.scan("customer"), "c_nationkey EQ n_nationkey");
    joined = tpch.join(joined, tpch.scan("orders", OF_1994), "c_custkey EQ o_custkey");
    joined = tpch.join(joined, tpch.scan("lineitem"), "l_orderkey EQ o_orderkey");
    return tpch.join(
        joined, tpch.scan("supplier"), "l_suppkey EQ s_suppkey and c_nationkey EQ s_nationkey");
  }
}
