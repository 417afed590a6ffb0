package io.plansim.internal.engine.yql.flow;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Who reads an operation's output. It is filled in once the whole script is planned. */
public final class Readership {
  private int[] readerIds = new int[2];
  private int readerCount;
  private int reads;
  private @Nullable Flow section;

  void clear() {
    readerCount = 0;
    reads = 0;
    section = null;
  }

  /** {@code input} is the whole input of the reader, of which the output may be one table. */
  public void add(int readerId, Flow input) {
    section = reads++ == 0 ? input : null;
    int place = Arrays.binarySearch(readerIds, 0, readerCount, readerId);
    if (place < 0) {
      int gap = -place - 1;
      if (readerCount == readerIds.length) {
        readerIds = Arrays.copyOf(readerIds, 2 * readerCount);
      }
      for (int at = readerCount++; at > gap; at--) {
        readerIds[at] = readerIds[at - 1];
      }
      readerIds[gap] = readerId;
    }
  }

  /** A reader now takes the rows inside the job that makes them. Tells whether it was the last. */
  public boolean dropOne() {
    return --reads == 0;
  }

  public int reads() {
    return reads;
  }

  /** The one input that it is read in; null if there are several. */
  public @Nullable Flow section() {
    return section;
  }

  public boolean hasSameReaders(Readership other) {
    return Arrays.equals(readerIds, 0, readerCount, other.readerIds, 0, other.readerCount);
  }

  /** Equal for the same readers. */
  public int digest() {
    int digest = 0;
    for (int index = 0; index < readerCount; index++) {
      digest = 31 * digest + readerIds[index];
    }
    return digest;
  }
}
