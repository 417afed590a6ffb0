package io.plansim.internal.whatif.advice;

import io.plansim.internal.settings.Setting;

/** Which settings a search may move. */
enum Licence {
  /** For advice that nobody has asked for by a goal: no guard, and nothing undocumented. */
  UNASKED,

  /** The same, but a guard may be tightened. */
  CAREFUL,

  /** Any that is tunable. What it finds needs a caution. */
  LAST_RESORT;

  boolean permits(Ray ray) {
    Setting setting = ray.axis.setting();
    boolean tunable = setting.isTunable() && setting.ignoredBecause().isEmpty();
    return switch (this) {
      case UNASKED -> setting.isSafeToAdvise();
      case CAREFUL -> tunable && setting.isDocumented() && (!setting.isGuard() || ray.tightens());
      case LAST_RESORT -> tunable;
    };
  }
}
