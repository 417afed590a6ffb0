package io.plansim.internal.engine.worker.config;

import static io.plansim.internal.settings.Affects.AGGREGATE;
import static io.plansim.internal.settings.Affects.DISTRIBUTION;
import static io.plansim.internal.settings.Affects.JOIN;
import static io.plansim.internal.settings.Affects.LIMIT;
import static io.plansim.internal.settings.Affects.MEMORY;
import static io.plansim.internal.settings.Affects.SCAN;
import static io.plansim.internal.settings.Affects.SORT;
import static io.plansim.internal.settings.Affects.SPLIT;
import static io.plansim.internal.settings.ValueSyntax.INTEGER;
import static io.plansim.internal.settings.ValueSyntax.TRUE_OR_FALSE;

import io.plansim.internal.settings.Declaration;
import io.plansim.internal.settings.Setting;
import io.plansim.internal.settings.SettingList;
import java.util.Arrays;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Every key of the worker's {@code [session]} table, and the settings of its two engines. */
public final class WorkerSettings {
  public static final SettingList ALL = new SettingList(UnaryOperator.identity());

  private static final String OPTIONS = "session.submission_options.";

  // The task

  public static final Setting.Choice<Target> EXECUTION_TARGET =
      option("execution_target")
          .byDefault("DuckDb")
          .atPrepare()
          .notTunable()
          .affects(JOIN)
          .summary("Engine that plans and runs the task")
          .choice(Target.values(), exactly(Target.values()));
  static final Setting.Choice<String> WORKER_SCOPE =
      oneOf(
          option("worker_scope")
              .notTunable()
              .affects(DISTRIBUTION)
              .summary("One worker for each task, or a pool that the run shares"),
          "Task",
          "Workload");
  static final Setting.Whole PARALLELISM =
      option("parallelism")
          .unit("tasks")
          .min("1")
          .notTunable()
          .affects(DISTRIBUTION)
          .summary(
              "Tasks of a run at once; if unset, 1 under Workload scope and no limit under Task")
          .whole(INTEGER);

  public static final Setting.Flag CASE_SENSITIVE =
      connection("case_sensitive", "false", "Names must match in letter case")
          .atPrepare()
          .notTunable()
          .flag(TRUE_OR_FALSE);

  // The allocation

  static final Setting.Text COMPUTE_REQUIREMENTS =
      option("compute_requirements")
          .affects(MEMORY)
          .summary("The allocation table, which needs both CPU and memory")
          .text(Syntaxes.TABLE);
  public static final Setting.Whole CPU_MILLICORES =
      compute("cpu_millicores")
          .unit("millicores")
          .min("1")
          .byDefault("2000")
          .affects(SPLIT)
          .summary("CPU of the worker in thousandths of a core; the default is assumed")
          .whole(INTEGER);
  public static final Setting.Whole MEMORY_BYTES =
      compute("memory_bytes")
          .unit("bytes")
          .min("1")
          .byDefault("2147483648")
          .affects(MEMORY)
          .summary("Memory of the worker, from which unset budgets follow; the default is assumed")
          .whole(INTEGER);
  public static final Setting.Whole THREADS =
      tuning("threads")
          .unit("threads")
          .min("1")
          .affects(SPLIT)
          .summary("Engine threads; if unset, assumed to be one for each whole core")
          .whole(INTEGER);
  public static final Setting.Whole QUERY_MEMORY_BYTES =
      tuning("query_memory_bytes")
          .unit("bytes")
          .min("1")
          .affects(MEMORY)
          .summary("The engine's memory, at most 80% of memory_bytes; if unset, assumed to be half")
          .whole(INTEGER);
  public static final Setting.Whole SPILL_BYTES =
      tuning("spill_bytes")
          .unit("bytes")
          .affects(MEMORY)
          .summary("Disk for spilling, 0 for none; if unset, assumed to be 4 times memory_bytes")
          .whole(INTEGER);
  static final Setting.Whole BUFFER_BYTES =
      tuning("buffer_bytes")
          .unit("bytes")
          .min("1")
          .notTunable()
          .affects(MEMORY)
          .summary("Size of a data buffer; if unset, assumed to be 1/32 of memory_bytes")
          .whole(INTEGER);
  static final Setting.Whole OUTPUT_BUFFER_BATCHES =
      tuning("output_buffer_batches")
          .unit("batches")
          .min("1")
          .max("32")
          .byDefault("2")
          .notTunable()
          .affects(MEMORY)
          .summary("Result batches that may wait for the consumer; the default is assumed")
          .whole(INTEGER);
  public static final Setting.Whole BATCH_ROWS =
      tuning("batch_rows")
          .unit("rows")
          .min("1")
          .max("1048576")
          .byDefault("65536")
          .affects(SCAN)
          .summary("Largest batch that a reader produces")
          .whole(INTEGER);
  static final Setting.Whole WRITE_BATCH_ROWS =
      tuning("write_batch_rows")
          .unit("rows")
          .min("1")
          .max("1048576")
          .byDefault("65536")
          .summary("Largest batch that a writer takes, whatever batch_rows is")
          .whole(INTEGER);
  static final Setting.Whole WRITE_PARALLELISM =
      tuning("write_parallelism")
          .unit("writers")
          .min("1")
          .affects(SPLIT)
          .summary("Iceberg file writers, at most the threads; if unset, as many")
          .whole(INTEGER);

  // The service

  static final Setting.Whole MAX_ARTIFACT_BYTES =
      service("max_artifact_bytes", "bytes", "268435456", "Largest uploaded artifact");
  static final Setting.Whole MAX_ARTIFACT_CHUNK_BYTES =
      service("max_artifact_chunk_bytes", "bytes", "4194304", "Largest piece of an upload");
  static final Setting.Whole MAX_ARTIFACT_CHUNKS =
      service("max_artifact_chunks", "chunks", "4096", "Most pieces in one upload");

  // DuckDB's own settings

  public static final Setting.Whole NESTED_LOOP_JOIN_THRESHOLD =
      engine("duckdb.", "nested_loop_join_threshold")
          .unit("rows")
          .byDefault("5")
          .affects(JOIN)
          .summary("A range join with fewer rows on either side uses nested loops")
          .whole(INTEGER);
  public static final Setting.Whole ASOF_LOOP_JOIN_THRESHOLD =
      engine("duckdb.", "asof_loop_join_threshold")
          .unit("rows")
          .byDefault("64")
          .affects(JOIN)
          .summary("Left rows from which an ASOF join sorts rather than loops")
          .whole(INTEGER);

  public static final Setting.Whole MERGE_JOIN_THRESHOLD =
      engine("duckdb.", "merge_join_threshold")
          .unit("rows")
          .byDefault("1000")
          .affects(JOIN)
          .summary("Rows that both sides need for IEJoin rather than a piecewise merge")
          .whole(INTEGER);
  public static final Setting.Flag PREFER_RANGE_JOINS =
      engine("duckdb.", "prefer_range_joins")
          .byDefault("false")
          .atPrepare()
          .affects(JOIN)
          .summary("Two range conditions outrank an equality")
          .flag(TRUE_OR_FALSE);
  public static final Setting.Whole PERFECT_HT_THRESHOLD =
      engine("duckdb.", "perfect_ht_threshold")
          .unit("bits")
          .byDefault("12")
          .max("32")
          .affects(AGGREGATE)
          .summary("Key bits that a perfect hash aggregate may use")
          .whole(INTEGER);
  public static final Setting.Whole LATE_MATERIALIZATION_MAX_ROWS =
      engine("duckdb.", "late_materialization_max_rows")
          .unit("rows")
          .byDefault("50")
          .affects(SORT)
          .summary("Largest top-n whose other columns are fetched afterwards")
          .whole(INTEGER);

  public static final Setting.Text DISABLED_OPTIMIZERS =
      engine("duckdb.", "disabled_optimizers")
          .atPrepare()
          .notTunable()
          .affects(JOIN)
          .summary("Optimizers that do not run, by name and separated by commas")
          .text(Syntaxes.OPTIMIZERS);

  // DataFusion's own settings

  public static final Setting.Flag COLLECT_STATISTICS =
      engine("datafusion.execution.", "collect_statistics")
          .byDefault("true")
          .atPrepare()
          .affects(JOIN)
          .summary("Gives the planner row counts and bounds; DataFusion 44 on its own has it off")
          .flag(TRUE_OR_FALSE);
  public static final Setting.Whole HASH_JOIN_SINGLE_PARTITION_THRESHOLD =
      engine("datafusion.optimizer.", "hash_join_single_partition_threshold")
          .unit("bytes")
          .byDefault("1048576")
          .affects(JOIN)
          .summary("A join side of known size below this is collected")
          .whole(INTEGER);
  public static final Setting.Whole HASH_JOIN_SINGLE_PARTITION_THRESHOLD_ROWS =
      engine("datafusion.optimizer.", "hash_join_single_partition_threshold_rows")
          .unit("rows")
          .byDefault("131072")
          .affects(JOIN)
          .summary("A join side of unknown size with fewer rows is collected")
          .whole(INTEGER);
  public static final Setting.Flag PREFER_HASH_JOIN =
      engine("datafusion.optimizer.", "prefer_hash_join")
          .byDefault("true")
          .affects(JOIN)
          .summary("When off, partitioned equality joins use sort-merge")
          .flag(TRUE_OR_FALSE);
  public static final Setting.Flag REPARTITION_JOINS =
      engine("datafusion.optimizer.", "repartition_joins")
          .byDefault("true")
          .affects(JOIN)
          .summary("When off, every equality join collects its build side")
          .flag(TRUE_OR_FALSE);
  public static final Setting.Whole DEFAULT_FILTER_SELECTIVITY =
      engine("datafusion.optimizer.", "default_filter_selectivity")
          .unit("percent")
          .byDefault("20")
          .max("100")
          .atPrepare()
          .affects(JOIN)
          .summary("Share of rows taken to pass a filter that cannot be analysed")
          .whole(INTEGER);
  public static final Setting.Flag REPARTITION_AGGREGATIONS =
      engine("datafusion.optimizer.", "repartition_aggregations")
          .byDefault("true")
          .affects(AGGREGATE)
          .summary("Finishes a grouped aggregation in parallel, by hash of the keys")
          .flag(TRUE_OR_FALSE);
  public static final Setting.Flag REPARTITION_FILE_SCANS =
      engine("datafusion.optimizer.", "repartition_file_scans")
          .byDefault("true")
          .affects(SPLIT)
          .summary("Lets several partitions read one file")
          .flag(TRUE_OR_FALSE);
  public static final Setting.Whole REPARTITION_FILE_MIN_SIZE =
      engine("datafusion.optimizer.", "repartition_file_min_size")
          .unit("bytes")
          .byDefault("10485760")
          .affects(SPLIT)
          .summary("Smallest input that several partitions read")
          .whole(INTEGER);

  // These are validated, and change no plan.
  static {
    option("compute_requirements.tuning")
        .summary("The table of optional budgets inside the allocation")
        .text(Syntaxes.TABLE);
    option("execution_timeout")
        .affects(LIMIT)
        .summary("Time limit of a task; none if unset")
        .text(Syntaxes.DURATION);
    option("max_attempts")
        .unit("attempts")
        .min("1")
        .summary("Most tries of one task")
        .whole(INTEGER);
    oneOf(
        option("missed_run_policy").summary("What becomes of runs that fell due during an outage"),
        "RunOnce",
        "RunAll",
        "Skip");
    oneOf(
        option("overlap_policy")
            .summary("What becomes of a run that falls due while another is active"),
        "Wait",
        "Skip",
        "Allow");
    connection("current_catalog", "default", "Catalog in which a connection starts")
        .text(Syntaxes.STRING);
    connection("namespace", "[\"default\"]", "Name parts that qualify bare table names, in order")
        .text(Syntaxes.NAME_LIST);
    connection("time_zone", "UTC", "Time zone of date and time expressions")
        .text(Syntaxes.TIME_ZONE);
    connection("ansi_enabled", "true", "Asks for ANSI semantics; it adds no engine feature")
        .flag(TRUE_OR_FALSE);
    service("max_session_bytes", "bytes", "16777216", "Largest stored record of session state");
    service("max_history_page_size", "entries", "100", "Operations on one page of history");
  }

  private WorkerSettings() {}

  private static Declaration declare(String prefix, String key, String scope) {
    return ALL.declare(prefix + key).shortName(key).scope(scope);
  }

  private static Declaration option(String key) {
    return declare(OPTIONS, key, "submission");
  }

  private static Declaration compute(String key) {
    return option("compute_requirements." + key).shortName(key);
  }

  private static Declaration tuning(String key) {
    return compute("tuning." + key).shortName(key);
  }

  private static Declaration engine(String prefix, String key) {
    return declare(prefix, key, "engine");
  }

  private static Declaration connection(String key, String byDefault, String summary) {
    return declare("session.default_settings.", key, "session")
        .byDefault(byDefault)
        .summary(summary);
  }

  private static Setting.Whole service(String key, String unit, String byDefault, String summary) {
    return declare("session.", key, "service")
        .unit(unit)
        .min("1")
        .byDefault(byDefault)
        .summary(summary)
        .whole(INTEGER);
  }

  private static Setting.Choice<String> oneOf(Declaration declaration, String... options) {
    return declaration.choice(options, exactly(options));
  }

  private static <E> Function<String, @Nullable E> exactly(E[] options) {
    return text ->
        Arrays.stream(options)
            .filter(option -> option.toString().equals(text))
            .findFirst()
            .orElse(null);
  }
}
