package io.plansim.internal.engine.yql.flow;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The fields of {@code yt.OperationSpec} that size jobs; 0 for one that it lacks. Pragmas overwrite
 * them, but none reaches a Sort.
 */
public record RawSpec(
    long jobCount,
    long dataSizePerJob,
    long dataSizePerMapJob,
    long partitionDataSize,
    long partitionCount,
    long maxDataWeightPerJob) {
  public static final RawSpec NONE = new RawSpec(0, 0, 0, 0, 0, 0);

  public static RawSpec of(@Nullable String yson) {
    if (yson == null) {
      return NONE;
    }
    return new RawSpec(
        field(yson, "job_count"),
        field(yson, "data_(?:size|weight)_per_job"),
        field(yson, "data_(?:size|weight)_per_(?:map|partition)_job"),
        field(yson, "partition_data_(?:size|weight)"),
        field(yson, "partition_count"),
        field(yson, "max_data_(?:size|weight)_per_job"));
  }

  private static long field(String yson, String name) {
    Matcher entry = Pattern.compile("(?<!\\w)" + name + "\"?\\s*=\\s*([0-9]{1,18})").matcher(yson);
    return entry.find() ? Long.parseLong(entry.group(1)) : 0;
  }
}
