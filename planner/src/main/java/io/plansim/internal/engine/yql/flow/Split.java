package io.plansim.internal.engine.yql.flow;

/** How an operation is cut into jobs. The rules for jobs fill it in when it is first needed. */
public final class Split {
  /** The jobs that read the input; below 0 until it is known. */
  public long jobs = -1;

  /** The partitions of a MapReduce or Sort, else 0. */
  public long partitions;

  /** The data weight that the controller counts. */
  public long weight;

  public long primaryWeight;
  public long rows;

  /** Of the whole input tables, for the two ratios that the controller takes from them. */
  public long tableWeight;

  public long tableUncompressedBytes;
  public long tableDiskBytes;

  /** The spec's input for each first-stage job, or 0. */
  public long sizePerJob;

  /** The spec's input for each partition, or 0. */
  public long sizePerPartition;

  /** For a Merge that combines chunks: the mean chunk weight that it is to reach. */
  public long leastSizePerJob;

  /** The counts before any cap. */
  public long wantedJobs;

  public long wantedPartitions;

  public double cpu;
  public boolean byColumns;
  public boolean erasureCoded;

  public void forget() {
    jobs = -1;
  }

  /** The jobs that write the output. */
  public long lastJobs() {
    return partitions > 0 ? partitions : jobs;
  }
}
