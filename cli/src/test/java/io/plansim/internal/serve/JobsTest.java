package io.plansim.internal.serve;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.plansim.internal.simulate.Simulation;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Work that is no longer wanted really stops. */
class JobsTest {
  private static final int PATIENCE_SECONDS = 60;

  @Test
  void aCancelledJobStopsOnEveryThreadThatItUses() throws Exception {
    CountDownLatch started = new CountDownLatch(1);
    CountDownLatch ended = new CountDownLatch(1);
    Simulation simulation = Simulation.of(Examples.ofEachEngine().get(0).query());
    try (Jobs jobs = new Jobs()) {
      CompletableFuture<Refused> answer =
          CompletableFuture.supplyAsync(
              () ->
                  assertThrows(
                      Refused.class,
                      () ->
                          jobs.run(
                              "a",
                              Duration.ofSeconds(PATIENCE_SECONDS),
                              progress -> {
                                try {
                                  IntStream.range(0, Integer.MAX_VALUE)
                                      .parallel()
                                      .forEach(
                                          any -> {
                                            progress.accept("planning");
                                            started.countDown();
                                            simulation.explain();
                                          });
                                  return "";
                                } finally {
                                  ended.countDown();
                                }
                              })));
      assertTrue(started.await(PATIENCE_SECONDS, TimeUnit.SECONDS));
      assertEquals("planning", jobs.progress("a"));
      jobs.cancel("a");
      assertEquals("the request was cancelled", answer.get().getMessage());
      assertTrue(ended.await(PATIENCE_SECONDS, TimeUnit.SECONDS));
    }
  }

  @Test
  void aCancellationMayOvertakeItsRequest() {
    try (Jobs jobs = new Jobs()) {
      jobs.cancel("a");
      assertThrows(
          Refused.class,
          () -> jobs.run("a", Duration.ofSeconds(PATIENCE_SECONDS), progress -> "done"));
    }
  }
}
