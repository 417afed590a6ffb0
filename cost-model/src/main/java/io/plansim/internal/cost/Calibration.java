package io.plansim.internal.cost;

import io.plansim.internal.input.InputException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A profile fitted to measured runs, and how well it predicts.
 *
 * @param unfitted the coefficients whose quantity no run has; they keep the base profile's values
 * @param fitted the error on the runs that the profile was fitted to, which flatters it
 * @param crossValidated the error on each of those runs when it was left out of the fit
 * @param heldOut the error on the runs that were marked to take no part, if there are any
 */
public record Calibration(
    ClusterProfile profile,
    List<Coefficient> unfitted,
    FitError fitted,
    FitError crossValidated,
    Optional<FitError> heldOut) {

  public static final int FEWEST_RUNS = 3;
  private static final int MOST_FOLDS = 10;

  /**
   * Fits the coefficients, none below 0, so that each run's relative error counts the same.
   *
   * @param base gives the slots, which are not fitted
   * @throws InputException if there are too few runs
   */
  public static Calibration of(List<MeasuredRun> runs, ClusterProfile base) {
    List<MeasuredRun> training = runs.stream().filter(run -> !run.heldOut()).toList();
    List<MeasuredRun> heldOut = runs.stream().filter(MeasuredRun::heldOut).toList();
    if (training.size() < FEWEST_RUNS) {
      throw new InputException(
          "calibration needs at least %s runs that are not held out, and has %s"
              .formatted(FEWEST_RUNS, training.size()));
    }
    ProfileFit fit = new ProfileFit(training, base);
    ClusterProfile profile = fit.best().named("calibrated");
    return new Calibration(
        profile,
        Stream.of(Coefficient.values()).filter(term -> !fit.terms().contains(term)).toList(),
        FitError.of(profile, training),
        crossValidate(training, base),
        heldOut.isEmpty() ? Optional.empty() : Optional.of(FitError.of(profile, heldOut)));
  }

  /** Every tenth run is one fold, so that a file sorted by size or by query spreads over all. */
  private static FitError crossValidate(List<MeasuredRun> runs, ClusterProfile base) {
    int folds = Math.min(MOST_FOLDS, runs.size());
    double[] errors = new double[runs.size()];
    for (int fold = 0; fold < folds; fold++) {
      List<MeasuredRun> others = new ArrayList<>();
      for (int i = 0; i < runs.size(); i++) {
        if (i % folds != fold) {
          others.add(runs.get(i));
        }
      }
      ClusterProfile profile = new ProfileFit(others, base).best();
      for (int i = fold; i < runs.size(); i += folds) {
        errors[i] = FitError.relative(profile, runs.get(i));
      }
    }
    return FitError.of(errors);
  }
}
