package io.plansim.internal.engine.yql.jobs;

import static io.plansim.internal.number.Saturating.ceilDiv;
import static io.plansim.internal.number.Units.GIB;
import static io.plansim.internal.number.Units.KIB;
import static io.plansim.internal.number.Units.MIB;

import io.plansim.internal.engine.yql.flow.Shares;
import io.plansim.internal.engine.yql.flow.Split;
import io.plansim.internal.number.Saturating;

/** The formulas by which YT's controller plans jobs and partitions, from a spec and an input. */
final class Controller {
  static final long MOST_JOBS = 100_000;
  static final long DESIRED_CHUNK_SIZE = 2 * GIB;

  private static final long WEIGHT_PER_USER_JOB = 128 * MIB;
  private static final long WEIGHT_PER_MERGE_JOB = 256 * MIB;
  private static final long WEIGHT_PER_SORT_JOB = 2 * GIB;
  static final long MOST_WEIGHT_PER_JOB = 200 * GIB;
  private static final long MOST_PARTITION_JOBS = 500_000;
  private static final long MOST_PARTITIONS = 200_000;
  private static final long LEAST_PARTITION_WEIGHT = 256 * MIB;
  private static final long WRITER_BUFFER = 2 * GIB;
  private static final long LEAST_BLOCK = 100 * KIB;
  private static final long COMPRESSED_BLOCK = MIB;
  private static final long LARGEST_BLOCK = 16 * MIB;
  private static final double SMALL_FOREIGN_SHARE = 0.2;
  private static final double SORTED_MERGE_HEADROOM = 0.9;

  private Controller() {}

  /** The jobs of a Map or Reduce, before the caps. */
  static long userJobs(Split input) {
    long perJob = input.sizePerJob > 0 ? input.sizePerJob : WEIGHT_PER_USER_JOB;
    if (input.tableWeight < input.tableUncompressedBytes) {
      perJob = Math.max(1, byWeightRatio(perJob, input));
    }
    long foreign = input.weight - input.primaryWeight;
    if (foreign > 0 && (double) foreign / (double) input.primaryWeight < SMALL_FOREIGN_SHARE) {
      return Math.max(
          ceilDiv(input.primaryWeight, perJob), ceilDiv(input.weight, MOST_WEIGHT_PER_JOB / 2));
    }
    return ceilDiv(input.weight, perJob);
  }

  /** The jobs of a Merge, before the caps. */
  static long mergeJobs(Split input) {
    long perJob = input.sizePerJob;
    if (perJob == 0) {
      perJob = uncompressed(DESIRED_CHUNK_SIZE, input);
      perJob = Math.min(perJob, byWeightRatio(WEIGHT_PER_MERGE_JOB, input));
    } else if (Saturating.multiply(input.tableWeight, 2) < input.tableUncompressedBytes) {
      perJob = byWeightRatio(Saturating.multiply(perJob, 2), input);
    }
    return ceilDiv(input.weight, Math.max(1, perJob));
  }

  /** The first-stage jobs of a MapReduce or Sort. */
  static long partitionJobs(Split input) {
    long jobs = ceilDiv(input.weight, sizePerPartitionJob(input));
    long uncompressed = uncompressedSize(input);
    if (jobs > 0
        && uncompressed > MOST_WEIGHT_PER_JOB
        && uncompressed / jobs > MOST_WEIGHT_PER_JOB) {
      jobs = ceilDiv(uncompressed, 2 * MOST_WEIGHT_PER_JOB);
    }
    return Math.min(jobs, Math.min(MOST_PARTITION_JOBS, input.rows));
  }

  static long sizePerPartitionJob(Split input) {
    if (input.sizePerJob > 0) {
      return input.sizePerJob;
    }
    return Math.max(1, (long) Math.min(balanced(input.weight, input), (double) WRITER_BUFFER));
  }

  /** The weight that the controller expects after the first stage. */
  static long shuffledWeight(Split input, double selectivity) {
    long weight = selectivity == 1 ? input.weight : (long) ((double) input.weight * selectivity);
    return Saturating.add(weight, 1);
  }

  /** The partitions that the size asks for. */
  static long wantedPartitions(Split input, long shuffled) {
    long partitions =
        input.sizePerPartition > 0
            ? ceilDiv(shuffled, input.sizePerPartition)
            : balancedPartitions(input, shuffled);
    return Saturating.clamp(partitions, 1, MOST_PARTITIONS);
  }

  /** A first-stage job must be able to fill one block for each partition. */
  static long withinWriterBuffer(long partitions, long shuffled, long jobs) {
    if (partitions == 1) {
      return 1;
    }
    long buffer = Math.min(WRITER_BUFFER, ceilDiv(shuffled, jobs));
    return Math.min(partitions, Math.max(1, buffer / LEAST_BLOCK));
  }

  /** The jobs of a Sort with one partition, which has no partition stage. */
  static long simpleSortJobs(Split input) {
    return ceilDiv(input.weight, WEIGHT_PER_SORT_JOB);
  }

  private static long balancedPartitions(Split input, long shuffled) {
    double perPartition = Math.max(balanced(shuffled, input), (double) LEAST_PARTITION_WEIGHT);
    long partitions =
        Math.min((long) ((double) shuffled / perPartition), WRITER_BUFFER / block(input));
    long uncompressed = uncompressedSize(input);
    if (partitions == 1 && uncompressed > WEIGHT_PER_SORT_JOB) {
      partitions = ceilDiv(uncompressed, WEIGHT_PER_SORT_JOB);
    }
    if (partitions > 1) {
      long chunkWeight = Math.max(1, uncompressed(DESIRED_CHUNK_SIZE, input));
      long streams = Math.max(1, MOST_WEIGHT_PER_JOB / chunkWeight);
      long mergeable = (long) (SORTED_MERGE_HEADROOM * (double) streams * WEIGHT_PER_SORT_JOB);
      long cap = Math.max(LEAST_PARTITION_WEIGHT, mergeable);
      partitions = shuffled / partitions > cap ? shuffled / cap : partitions;
    }
    return partitions;
  }

  /** The geometric mean of a weight and a block, which evens out jobs and partitions. */
  private static double balanced(long weight, Split input) {
    return Math.sqrt((double) weight) * Math.sqrt((double) block(input));
  }

  private static long block(Split input) {
    return Saturating.clamp(uncompressed(COMPRESSED_BLOCK, input), 1, LARGEST_BLOCK);
  }

  /** The data weight that takes so many bytes on disk. */
  private static long uncompressed(long diskBytes, Split input) {
    return Shares.of(diskBytes, input.tableWeight, input.tableDiskBytes);
  }

  private static long byWeightRatio(long size, Split input) {
    return Shares.of(size, input.tableWeight, input.tableUncompressedBytes);
  }

  private static long uncompressedSize(Split input) {
    return Shares.of(input.weight, input.tableUncompressedBytes, input.tableWeight);
  }
}
