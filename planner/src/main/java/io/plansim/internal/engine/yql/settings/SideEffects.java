package io.plansim.internal.engine.yql.settings;

import io.plansim.internal.settings.Setting;
import io.plansim.internal.settings.SettingValue;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The pragmas that set other pragmas: deprecated names, shorthands and switches. */
final class SideEffects {
  private static final Map<Setting, Setting> DEPRECATED_FOR =
      Map.of(
          OperationSettings.EXTEND_TABLE_LIMIT, OperationSettings.MAX_INPUT_TABLES,
          OperationSettings.ENABLE_FUSE_MAP_TO_MAP_REDUCE, OperationSettings.FUSE_MAP_TO_MAP_REDUCE,
          StorageSettings.USE_TYPE_V2, StorageSettings.USE_NATIVE_YT_TYPES,
          JoinSettings.JOIN_USE_COLUMNAR_STATISTICS, JoinSettings.JOIN_COLLECT_COLUMNAR_STATISTICS);

  private static final List<Effect> EFFECTS =
      List.of(
          copies(OperationSettings.EXTEND_TABLE_LIMIT, OperationSettings.MAX_INPUT_TABLES),
          copies(StorageSettings.USE_TYPE_V2, StorageSettings.USE_NATIVE_YT_TYPES),
          copies(StorageSettings.AUTO_MERGE, StorageSettings.TEMPORARY_AUTO_MERGE),
          copies(StorageSettings.AUTO_MERGE, StorageSettings.PUBLISHED_AUTO_MERGE),
          copies(StorageSettings.PRIMARY_MEDIUM, StorageSettings.PUBLISHED_PRIMARY_MEDIUM),
          copies(StorageSettings.PRIMARY_MEDIUM, StorageSettings.TEMPORARY_PRIMARY_MEDIUM),
          copies(StorageSettings.PRIMARY_MEDIUM, StorageSettings.INTERMEDIATE_DATA_MEDIUM),
          whenOff(
              JoinSettings.JOIN_USE_COLUMNAR_STATISTICS,
              JoinSettings.JOIN_COLLECT_COLUMNAR_STATISTICS,
              "disable"),
          whenOff(JoinSettings.USE_FLOW, JoinSettings.MAP_JOIN_USE_FLOW, "false"),
          whenOff(PassThroughSettings.USE_SKIFF, StorageSettings.USE_NATIVE_YT_TYPES, "false"),
          new Effect(
              OperationSettings.ENABLE_FUSE_MAP_TO_MAP_REDUCE,
              OperationSettings.FUSE_MAP_TO_MAP_REDUCE,
              value -> value.code() != 0 ? "normal" : "disable"),
          rulesOutHybrid(DistributionSettings.DOCKER_IMAGE),
          rulesOutHybrid(DistributionSettings.LAYER_PATHS),
          rulesOutHybrid(DistributionSettings.OPERATION_SPEC),
          rulesOutHybrid(DistributionSettings.POOL_TREES));

  private SideEffects() {}

  /** Setting {@code cause} gives {@code target} the rule's value, unless that is null. */
  record Effect(Setting cause, Setting target, Function<SettingValue, @Nullable String> rule) {}

  static List<Effect> of(Setting cause) {
    return EFFECTS.stream().filter(effect -> effect.cause().equals(cause)).toList();
  }

  /** The pragma to use in place of a deprecated one. */
  static Optional<Setting> successor(Setting setting) {
    return Optional.ofNullable(DEPRECATED_FOR.get(setting));
  }

  private static Effect copies(Setting cause, Setting target) {
    return new Effect(cause, target, SettingValue::text);
  }

  private static Effect whenOff(Setting.Flag cause, Setting target, String text) {
    return new Effect(cause, target, value -> value.code() == 0 ? text : null);
  }

  /** DQ cannot honour options that are meant for YT's own jobs. */
  private static Effect rulesOutHybrid(Setting cause) {
    return new Effect(
        cause, DistributionSettings.HYBRID_DQ_EXECUTION, value -> value.isSet() ? "false" : null);
  }
}
