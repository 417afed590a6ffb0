/**
 * CSV as spreadsheets and people save it, with titles, units, totals, and numbers and dates in a
 * local notation. It is copied to plain CSV, which is then measured like any other.
 */
@NullMarked
package io.plansim.internal.importer.sheet;

import org.jspecify.annotations.NullMarked;
