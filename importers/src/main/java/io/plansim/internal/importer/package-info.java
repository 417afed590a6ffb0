/**
 * Catalogs from real systems: a package for each source of statistics, behind {@link
 * io.plansim.internal.importer.ImportKind}. Nothing here opens a network connection.
 */
@NullMarked
package io.plansim.internal.importer;

import org.jspecify.annotations.NullMarked;
