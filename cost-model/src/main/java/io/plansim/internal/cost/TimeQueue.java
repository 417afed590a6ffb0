package io.plansim.internal.cost;

import java.util.Arrays;

/** Steps by a time, the earliest first and then the lowest place: a heap that does not box. */
final class TimeQueue {
  private double[] times = new double[16];
  private int[] places = new int[16];
  private int size;

  void clear() {
    size = 0;
  }

  int size() {
    return size;
  }

  double firstTime() {
    return times[0];
  }

  void add(double time, int place) {
    if (size == times.length) {
      times = Arrays.copyOf(times, 2 * size);
      places = Arrays.copyOf(places, 2 * size);
    }
    int at = size++;
    for (; at > 0 && !isBefore((at - 1) / 2, time, place); at = (at - 1) / 2) {
      put(at, times[(at - 1) / 2], places[(at - 1) / 2]);
    }
    put(at, time, place);
  }

  /** Takes the first out, and gives its place. */
  int removeFirst() {
    int first = places[0];
    size--;
    int at = 0;
    for (int child = 1; child < size; at = child, child = 2 * at + 1) {
      if (child + 1 < size && isBefore(child + 1, times[child], places[child])) {
        child++;
      }
      if (!isBefore(child, times[size], places[size])) {
        break;
      }
      put(at, times[child], places[child]);
    }
    put(at, times[size], places[size]);
    return first;
  }

  private boolean isBefore(int at, double time, int place) {
    return times[at] < time || (times[at] == time && places[at] < place);
  }

  private void put(int at, double time, int place) {
    times[at] = time;
    places[at] = place;
  }
}
