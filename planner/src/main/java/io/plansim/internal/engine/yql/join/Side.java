package io.plansim.internal.engine.yql.join;

import static io.plansim.internal.engine.yql.settings.JoinSettings.JOIN_COLLECT_COLUMNAR_STATISTICS;
import static io.plansim.internal.engine.yql.settings.StorageSettings.OPTIMIZE_FOR;
import static java.util.Objects.requireNonNull;

import io.plansim.internal.engine.Reasons;
import io.plansim.internal.engine.yql.flow.Flow;
import io.plansim.internal.engine.yql.flow.StoredTables;
import io.plansim.internal.engine.yql.flow.Volume;
import io.plansim.internal.engine.yql.settings.PragmaOptions;
import io.plansim.internal.number.Saturating;
import org.jspecify.annotations.Nullable;

/** One side of the join that is being decided, with the measures that the planner takes of it. */
final class Side {
  private final String word;
  private @Nullable Operand operand;
  private @Nullable Flow flow;
  private @Nullable Volume volume;

  /** Whether it keeps one row for each key: as written, or as a rewritten SEMI join's filter. */
  boolean any;

  /** Whether the planner has its statistics. Without them its measures are 0. */
  boolean ready;

  boolean sorted;
  boolean unique;

  /** Whether logical optimization knows that it has no rows. */
  boolean empty;

  /** Whether the optimizer has fetched extended statistics, which are by column for any layout. */
  boolean extended;

  /** {@code word} is its name in the facts. */
  Side(String word) {
    this.word = word;
  }

  void load(Operand newOperand, Flow newFlow, Volume newVolume) {
    operand = newOperand;
    volume = newVolume;
    any = newOperand.any();
    empty = false;
    extended = false;
    flow = newFlow;
    int[] key = keys().distinct();
    ready = false;
    sorted = newFlow.order().ascendsBy(key);
    unique = sorted && newFlow.order().isUniqueBy(key);
  }

  /** The planner takes its statistics if its operations have ended by this round. */
  void lookAt(int round) {
    ready = flow().readyAt() <= round;
    if (ready) {
      flow().close();
    }
  }

  String word() {
    return word;
  }

  Operand operand() {
    return requireNonNull(operand);
  }

  Flow flow() {
    return requireNonNull(flow);
  }

  Volume volume() {
    return requireNonNull(volume);
  }

  String name() {
    return operand().name();
  }

  KeyColumns keys() {
    return operand().keys();
  }

  long rows() {
    return flow().rows();
  }

  /** The data weight of its whole tables. */
  long raw() {
    return flow().weight();
  }

  /** The bytes that the planner takes the columns read to weigh. */
  long size(Reasons why) {
    if (!ready) {
      return 0;
    }
    long size = 0;
    for (int index = 0; index < flow().partCount(); index++) {
      size = Saturating.add(size, sizeOf(flow().part(index), why));
    }
    return size;
  }

  private long sizeOf(Flow part, Reasons why) {
    if (part.hasAllColumns() || !measuresColumns(why)) {
      return part.weight();
    }
    StoredTables tables = part.tables();
    if (tables != null) {
      return extended ? tables.columnBytes() : tables.bytesByLayout();
    }
    return isColumnarOutput(why) ? part.bytes() : part.weight();
  }

  /** The same for the key columns alone. */
  long keySize(Reasons why) {
    if (keys().distinct().length >= operand().columns().size() || !measuresColumns(why)) {
      return size(why);
    }
    double width = volume().estimate().width(keys().distinct());
    long size = 0;
    for (int index = 0; index < flow().partCount(); index++) {
      size = Saturating.add(size, keySizeOf(flow().part(index), width, why));
    }
    return size;
  }

  private long keySizeOf(Flow part, double width, Reasons why) {
    StoredTables tables = part.tables();
    if (tables != null) {
      return extended ? Math.round(width * (double) tables.rows()) : tables.bytesByLayout(width);
    }
    return isColumnarOutput(why) ? Math.round(width * (double) part.rows()) : part.weight();
  }

  private boolean isColumnarOutput(Reasons why) {
    return extended || why.get(OPTIMIZE_FOR) == PragmaOptions.OptimizeFor.SCAN;
  }

  static boolean measuresColumns(Reasons why) {
    return why.get(JOIN_COLLECT_COLUMNAR_STATISTICS) != PragmaOptions.StatisticsFetch.DISABLE;
  }

  /** To be called where a test uses its size, which the engine measures and plansim estimates. */
  void doubt(Reasons why) {
    if (why.explaining() && ready && !flow().isStored() && !volume().estimate().exact()) {
      why.estimated("the size of " + name() + " at this join");
    }
  }
}
