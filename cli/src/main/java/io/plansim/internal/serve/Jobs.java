package io.plansim.internal.serve;

import com.google.common.cache.CacheBuilder;
import io.javalin.http.HttpStatus;
import java.time.Duration;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Runs the work of requests, and stops what takes too long or is no longer wanted. */
final class Jobs implements AutoCloseable {
  private static final int AT_ONCE = 4;
  private static final int MOST_TICKETS = 1000;

  private static final class Job {
    final CompletableFuture<String> result = new CompletableFuture<>();
    volatile String progress = "";
  }

  private final Semaphore turns = new Semaphore(AT_ONCE, true);
  private final Set<Job> running = ConcurrentHashMap.newKeySet();

  /** A cancellation may overtake its request, so either one makes the entry. */
  private final Map<String, Job> byTicket =
      CacheBuilder.newBuilder().maximumSize(MOST_TICKETS).<String, Job>build().asMap();

  /** {@code work} is given a place to tell its progress. */
  String run(@Nullable String ticket, Duration patience, Function<Consumer<String>, String> work)
      throws InterruptedException {
    Job job = ticket == null ? new Job() : named(ticket);
    // Parallel streams stay in the pool that starts them, so its shutdown interrupts them too.
    ForkJoinPool pool = new ForkJoinPool();
    running.add(job);
    try {
      pool.execute(() -> complete(job, work));
      return job.result.get(patience.toMillis(), TimeUnit.MILLISECONDS);
    } catch (ExecutionException e) {
      throw Refused.of(Objects.requireNonNullElse(e.getCause(), e));
    } catch (CancellationException e) {
      throw new Refused(HttpStatus.GONE, "the request was cancelled");
    } catch (TimeoutException e) {
      throw new Refused(
          HttpStatus.SERVICE_UNAVAILABLE,
          "past plansim's limit of "
              + patience.toSeconds()
              + " seconds for one request; narrow it, or use the command line");
    } finally {
      pool.shutdownNow();
      running.remove(job);
      if (ticket != null) {
        byTicket.remove(ticket);
      }
    }
  }

  private void complete(Job job, Function<Consumer<String>, String> work) {
    try {
      turns.acquire();
      try {
        job.result.complete(work.apply(text -> job.progress = text));
      } finally {
        turns.release();
      }
    } catch (InterruptedException | RuntimeException | Error failure) {
      job.result.completeExceptionally(failure);
    }
  }

  private Job named(String ticket) {
    return byTicket.computeIfAbsent(ticket, unseen -> new Job());
  }

  void cancel(String ticket) {
    named(ticket).result.cancel(true);
  }

  String progress(String ticket) {
    Job job = byTicket.get(ticket);
    return job == null ? "" : job.progress;
  }

  @Override
  public void close() {
    running.forEach(job -> job.result.cancel(true));
  }
}
