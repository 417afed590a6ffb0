package io.plansim.internal.engine.yql.flow;

/**
 * A sort order that the reader of a join could use. A merge join marks its output as sorted only
 * for such a reader.
 *
 * @param inSequence whether the columns must come in this order, rather than in any
 */
@SuppressWarnings("ArrayRecordComponent") // Read at every point, and never changed or compared.
public record Wish(int[] columnIds, boolean inSequence) {
  public static final Wish NONE = new Wish(new int[0], false);

  /** The same under the ids that the columns had before; none if one of them is new. */
  public Wish before(int[] oldIds, int[] newIds) {
    int[] earlier = new int[columnIds.length];
    for (int index = 0; index < earlier.length; index++) {
      int place = SortOrder.indexOf(newIds, columnIds[index]);
      if (place < 0) {
        return NONE;
      }
      earlier[index] = oldIds[place];
    }
    return new Wish(earlier, inSequence);
  }

  public boolean allows(int position, int columnId) {
    return inSequence
        ? columnIds[position] == columnId
        : SortOrder.indexOf(columnIds, columnId) >= 0;
  }
}
