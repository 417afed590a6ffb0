package io.plansim.internal.engine.yql.settings;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The options of the pragmas that take one of a few words. */
public final class PragmaOptions {
  private PragmaOptions() {}

  /** Of yt.AutoMerge and its two halves. */
  public enum AutoMerge {
    RELAXED,
    ECONOMY,
    DISABLED;

    @Override
    public String toString() {
      return spelling(this);
    }
  }

  /** Of BlockEngine. */
  public enum BlockEngine {
    DISABLE,
    AUTO,
    FORCE;

    @Override
    public String toString() {
      return spelling(this);
    }
  }

  /** Of yt.ColumnGroupMode. */
  public enum ColumnGroups {
    DISABLE,
    SINGLE,
    PERUSAGE;

    static @Nullable ColumnGroups parse(String text) {
      return switch (text.toLowerCase(Locale.ROOT)) {
        case "disable" -> DISABLE;
        case "single" -> SINGLE;
        case "perusage", "per-usage" -> PERUSAGE;
        default -> null;
      };
    }

    @Override
    public String toString() {
      return spelling(this);
    }
  }

  /** Of yt.UseColumnarStatistics. */
  public enum ColumnarStatistics {
    DISABLE,
    AUTO,
    FORCE;

    static @Nullable ColumnarStatistics parse(String text) {
      return switch (text.toLowerCase(Locale.ROOT)) {
        case "disable", "0", "false" -> DISABLE;
        case "auto" -> AUTO;
        case "force", "1", "true" -> FORCE;
        default -> null;
      };
    }

    @Override
    public String toString() {
      return spelling(this);
    }
  }

  /** Of yt.TableContentDeliveryMode. */
  public enum Delivery {
    NATIVE,
    FILE;

    @Override
    public String toString() {
      return spelling(this);
    }
  }

  /** Of yt.ConvertDynamicTablesToStatic. */
  public enum DynamicCopies {
    DISABLE,
    JOIN,
    ALL;

    @Override
    public String toString() {
      return spelling(this);
    }
  }

  /** Of yt.FuseMapToMapReduce. */
  public enum MapFusion {
    DISABLE,
    NORMAL,
    LATE;

    @Override
    public String toString() {
      return spelling(this);
    }
  }

  /** Of yt.OptimizeFor. */
  public enum OptimizeFor {
    LOOKUP,
    SCAN;

    @Override
    public String toString() {
      return spelling(this);
    }
  }

  /** Of CostBasedOptimizer. */
  public enum Optimizer {
    DISABLE,
    NATIVE,
    PG;

    @Override
    public String toString() {
      return spelling(this);
    }
  }

  /** Of yt.QueryCacheMode. */
  public enum QueryCache {
    DISABLE,
    READONLY,
    REFRESH,
    NORMAL;

    @Override
    public String toString() {
      return spelling(this);
    }
  }

  /** Of yt.JoinCollectColumnarStatistics. */
  public enum StatisticsFetch {
    DISABLE,
    SYNC,
    ASYNC;

    @Override
    public String toString() {
      return spelling(this);
    }
  }

  /** Of yt.JoinColumnarStatisticsFetcherMode. */
  public enum StatisticsSource {
    FROM_NODES,
    FROM_MASTER,
    FALLBACK;

    @Override
    public String toString() {
      return spelling(this);
    }
  }

  /** Of yt.ReleaseTempData. */
  public enum TempRelease {
    IMMEDIATE,
    FINISH,
    NEVER;

    @Override
    public String toString() {
      return spelling(this);
    }
  }

  private static String spelling(Enum<?> option) {
    return option.name().toLowerCase(Locale.ROOT);
  }
}
