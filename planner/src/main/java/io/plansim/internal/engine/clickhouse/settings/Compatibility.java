package io.plansim.internal.engine.clickhouse.settings;

import io.plansim.internal.input.Warning;
import io.plansim.internal.settings.Assignment;
import io.plansim.internal.settings.BadValue;
import io.plansim.internal.settings.Origin;
import io.plansim.internal.settings.Session;
import io.plansim.internal.settings.Setting;
import io.plansim.internal.settings.SettingValue;
import io.plansim.internal.settings.ValueSyntax;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The setting {@code compatibility}, which brings back the defaults of an earlier version. */
public final class Compatibility {
  /** A default that changed in a version, as {@code system.settings_changes} lists it. */
  private record Change(String setting, String version, String before) {}

  private static final Pattern VERSION = Pattern.compile("(\\d{1,4})\\.(\\d{1,4})(\\.\\d+)*");

  /** Empty text stands for the present version. */
  static final ValueSyntax SYNTAX =
      new ValueSyntax(
          "version",
          Compatibility::number,
          number -> number == 0 ? "" : number / 10_000 + "." + number % 10_000);

  private static final List<Change> CHANGES =
      List.of(
          new Change("cross_to_inner_join_rewrite", "22.7", "1"),
          new Change("query_plan_remove_redundant_sorting", "23.1", "0"),
          new Change("query_plan_convert_outer_join_to_inner_join", "24.4", "0"),
          new Change("join_algorithm", "24.12", "default"),
          new Change("query_plan_join_swap_table", "24.12", "false"),
          new Change("max_bytes_ratio_before_external_group_by", "25.1", "0"),
          new Change("max_bytes_ratio_before_external_sort", "25.1", "0"),
          new Change("optimize_extract_common_expressions", "25.1", "0"),
          new Change("optimize_and_compare_chain", "25.2", "0"),
          new Change("parallel_hash_join_threshold", "25.5", "0"),
          new Change("min_outstreams_per_resize_after_split", "25.6", "0"),
          new Change("optimize_use_projection_filtering", "25.6", "0"),
          new Change("use_skip_indexes_if_final", "25.6", "0"),
          new Change("query_plan_optimize_join_order_limit", "25.12", "1"),
          new Change("use_join_disjunctions_push_down", "26.1", "0"),
          new Change("enable_join_runtime_filters", "26.2", "0"),
          new Change("defer_partition_pruning_after_final", "26.3", "0"),
          new Change("use_statistics_for_part_pruning", "26.4", "0"),
          new Change("max_bytes_ratio_before_external_join", "26.5", "0"),
          new Change("query_plan_top_k_through_join", "26.5", "0"),
          new Change("use_skip_indexes_for_top_k", "26.5", "0"),
          new Change("enable_join_transitive_predicates", "26.6", "0"),
          new Change("optimize_redundant_comparisons", "26.7", "0"),
          new Change("allow_aggregate_partitions_independently", "26.7", "0"),
          new Change("use_partition_minmax_for_primary_key_pruning", "26.7", "0"));

  /** From this version on the analyzer plans queries, which is the planner that is modelled. */
  private static final String ANALYZER = "24.3";

  private Compatibility() {}

  private static long number(String version) {
    Matcher parts = VERSION.matcher(version);
    if (!version.isEmpty() && !parts.matches()) {
      throw new BadValue("expected a version such as 24.8");
    }
    return version.isEmpty()
        ? 0
        : Long.parseLong(parts.group(1)) * 10_000 + Long.parseLong(parts.group(2));
  }

  /** Gives each setting that nobody has set the default of the version that is asked for. */
  public static void apply(Session session) {
    SettingValue asked = session.current().own(ClickHouseSettings.COMPATIBILITY);
    if (asked.code() == 0) {
      return;
    }
    for (Change change : CHANGES) {
      Setting setting = ClickHouseSettings.ALL.find(change.setting()).orElseThrow();
      if (asked.code() < number(change.version())
          && session.current().own(setting).origin().equals(Origin.DEFAULT)) {
        session.set(setting, new Assignment(change.setting(), change.before(), asked.origin()));
      }
    }
    if (asked.code() < number(ANALYZER)) {
      session.warn(
          new Warning(
              "not-modelled",
              "compatibility below "
                  + ANALYZER
                  + " turns the analyzer off, and plansim models only the planner that uses it",
              asked.origin().position()));
    }
  }
}
