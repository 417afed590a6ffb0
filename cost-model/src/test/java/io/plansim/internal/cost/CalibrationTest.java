package io.plansim.internal.cost;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.plansim.internal.cost.PlanWork.StepWork;
import io.plansim.internal.input.InputException;
import io.plansim.internal.input.Source;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CalibrationTest {
  private static final ClusterProfile TRUTH =
      ClusterProfile.CLUSTER
          .with(Coefficient.STEP_START, 3)
          .with(Coefficient.JOB_START, 7)
          .with(Coefficient.READ, 1e-7)
          .with(Coefficient.SHUFFLE, 3e-8);
  private static final ClusterProfile FAR_OFF = ClusterProfile.MACHINE.withSlots(TRUTH.slots());

  @Test
  void recoversTheProfileThatTimedTheRuns() {
    Calibration calibration = Calibration.of(runs(0), FAR_OFF);
    List<Coefficient> absent = List.of(Coefficient.BROADCAST, Coefficient.PAIR);
    for (Coefficient term : Coefficient.values()) {
      double expected = (absent.contains(term) ? FAR_OFF : TRUTH).seconds(term);
      assertEquals(expected, calibration.profile().seconds(term), expected / 100, term::name);
    }
    assertEquals(absent, calibration.unfitted());
    assertEquals(0, calibration.heldOut().orElseThrow().worst(), 0.01);
  }

  @Test
  void theCrossValidatedErrorShowsTheNoise() {
    Calibration calibration = Calibration.of(runs(0.2), FAR_OFF);
    assertEquals(40, calibration.crossValidated().runs());
    assertEquals(0.16, calibration.crossValidated().mean(), 0.06);
    assertTrue(calibration.crossValidated().mean() > calibration.fitted().mean());
  }

  @Test
  void noCoefficientIsNegative() {
    // Plain least squares gives (3, -1).
    assertArrayEquals(
        new double[] {1, 0},
        NonNegativeLeastSquares.solve(
            new double[][] {{1, 1}, {1, 2}, {1, 3}}, new double[] {2, 1, 0}),
        1e-9);
  }

  @Test
  void extremeAndRepeatedRunsStillFit() {
    Calibration calibration =
        Calibration.of(
            read("seconds,readBytes,jobs¶1e-9,7E,1¶1e18,0,9e18¶1,1,1¶1,1,1"),
            ClusterProfile.CLUSTER);
    assertTrue(Double.isFinite(calibration.crossValidated().worst()));
    assertThrows(InputException.class, () -> Calibration.of(read("seconds,jobs¶1,1"), TRUTH));
  }

  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          clean              | seconds,readBytes,jobs¶1.5,2048,4
          a spreadsheet's    | sep=;¶Nightly runs;;¶;;¶Seconds;Read Bytes;JOBS;¶1,5;2K;4;¶;;;
          tabs and comments  | `# seconds, by hand¶jobs→read_bytes→seconds¶¶4→2 KiB→1.5¶# end`
          quotes             | "seconds", "readBytes", "jobs", note¶"1.5", "2,048", 4,"two¶lines, ""quoted""."
          a row of totals    | name,seconds,readBytes,jobs¶q,1.5,2K,4¶Total,1.5,2K,4
          a scenario         | seconds,scenario,scale¶1.5,q1.yaml,2
          """)
  void readsRuns(String form, String csv) {
    assertEquals(List.of(new MeasuredRun(reading(2048), 1.5, false)), read(csv));
  }

  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          no header          | time,jobs¶1,1                    | 1 | no header line has a column 'seconds'
          no time            | seconds,jobs¶1,1¶0,1             | 3 | must be above 0
          an unclear comma   | seconds;jobs¶1,500;1             | 2 | has a comma
          a cell too many    | seconds,jobs¶1,5,1               | 2 | 3 cells and the header 2
          an open quote      | seconds,jobs¶"1,1                | 2 | never closed
          nothing to time    | seconds,name¶1,q1                | 2 | has neither
          two things to time | seconds,scenario,jobs¶1,q.yaml,1 | 2 | has both
          endless steps      | seconds,steps¶1,1e18             | 2 | limit of 200000 steps
          """)
  void refusesRuns(String fault, String csv, int line, String cause) {
    InputException error = assertThrows(InputException.class, () -> read(csv));
    assertTrue(error.getMessage().startsWith("runs.csv:" + line + ":"), error::getMessage);
    assertTrue(error.problem().contains(cause), error::getMessage);
  }

  private static List<MeasuredRun> read(String csv) {
    Source source = Source.of("runs.csv", csv.replace('¶', '\n').replace('→', '\t'));
    return RunsReader.read(
        source, (path, scale) -> reading(Math.round(1024 * scale)), warning -> {});
  }

  private static PlanWork reading(long bytes) {
    return new PlanWork(List.of(new StepWork(1, List.of(), Work.NONE.reading(bytes).inJobs(4))), 0);
  }

  /** Sixty branching plans timed on the true profile, with log-normal noise; a third held out. */
  private static List<MeasuredRun> runs(double noise) {
    Random random = new Random(1);
    List<MeasuredRun> runs = new ArrayList<>();
    for (int run = 0; run < 60; run++) {
      List<StepWork> steps = new ArrayList<>();
      for (int id = 0; id <= run % 5; id++) {
        long jobs = 1L << random.nextInt(13);
        long[] bytes = random.ints(3, 22, 31).mapToLong(bits -> jobs << bits).toArray();
        Work work = Work.NONE.inJobs(jobs).reading(bytes[0]).shuffling(bytes[1]).writing(bytes[2]);
        steps.add(new StepWork(id, id < 2 ? List.of() : List.of(id - 1, id - 2), work));
      }
      PlanWork plan = new PlanWork(steps, 0);
      double seconds =
          Schedule.of(plan, TRUTH).wallSeconds() * Math.exp(noise * random.nextGaussian());
      runs.add(new MeasuredRun(plan, seconds, run % 3 == 0));
    }
    return runs;
  }
}
