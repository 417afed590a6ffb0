/**
 * Table attributes and columnar statistics, as the {@code yt} command prints them in YSON or JSON.
 */
@NullMarked
package io.plansim.internal.importer.yt;

import org.jspecify.annotations.NullMarked;
