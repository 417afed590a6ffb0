package io.plansim.internal.plan;

import java.util.List;
import java.util.Optional;

/** One option that a decision weighed, with what was found while trying it. */
public record Alternative(String name, boolean won, List<Finding> findings) {
  /** The last test made. Rules stop at the test that fails, so for a loser this is why it lost. */
  public Optional<Finding> decisive() {
    for (int at = findings.size() - 1; at >= 0; at--) {
      if (!(findings.get(at) instanceof Finding.Remark)) {
        return Optional.of(findings.get(at));
      }
    }
    return findings.stream().findFirst();
  }
}
