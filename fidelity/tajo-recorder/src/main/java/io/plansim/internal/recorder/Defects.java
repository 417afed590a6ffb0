package io.plansim.internal.recorder;

import java.util.Arrays;
import java.util.regex.Pattern;
import org.apache.tajo.engine.planner.global.ExecutionBlock;
import org.apache.tajo.plan.logical.ScanNode;
import org.jspecify.annotations.Nullable;

/** Recognises, from Tajo's own output alone, the plans that are known to be wrong. */
final class Defects {
  private static final Pattern FULL_JOIN_WRITTEN = Pattern.compile("(?i)FULL (OUTER )?JOIN");
  private static final Pattern FULL_JOIN_PLANNED = Pattern.compile(" full ");

  private Defects() {}

  static @Nullable String find(String sql, String joinOrder, Blocks blocks) {
    if (FULL_JOIN_WRITTEN.matcher(sql).results().count()
        != FULL_JOIN_PLANNED.matcher(joinOrder).results().count()) {
      return "a full join became an inner join";
    }
    for (ExecutionBlock block : blocks.all()) {
      ScanNode[] scans = block.getScanNodes();
      if (Arrays.stream(scans).map(ScanNode::getCanonicalName).distinct().count() < scans.length) {
        return "two scans of one name share a broadcast mark";
      }
    }
    return null;
  }
}
