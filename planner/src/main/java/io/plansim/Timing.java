package io.plansim;

import io.plansim.internal.cost.ClusterProfile;
import io.plansim.internal.cost.ProfileFile;
import io.plansim.internal.engine.Engine;
import io.plansim.internal.input.InputException;
import io.plansim.internal.input.Source;
import io.plansim.internal.input.Warning;
import io.plansim.internal.whatif.PlanCost;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The profile that times are modelled on, with what reading its file warned of. */
record Timing(ClusterProfile profile, List<Warning> warnings) {
  static Timing of(Engine engine) {
    return new Timing(PlanCost.defaultProfile(engine), List.of());
  }

  Timing read(Path file) {
    List<Warning> found = new ArrayList<>();
    ClusterProfile read = ProfileFile.read(Source.read(file), profile, found::add);
    return new Timing(read, List.copyOf(found));
  }

  Timing withSlots(long count) {
    if (count < 1) {
      throw new InputException("the slots are a number from 1 up, not " + count);
    }
    return new Timing(profile.withSlots(count), warnings);
  }
}
