package io.plansim.internal.catalog;

/** How a table is stored: a columnar one can be read a column at a time. */
public enum Layout {
  COLUMNAR,
  ROW
}
