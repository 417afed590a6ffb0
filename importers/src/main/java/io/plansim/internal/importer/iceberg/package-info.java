/** The metadata of a local Iceberg table, read through Iceberg's own library. */
@NullMarked
package io.plansim.internal.importer.iceberg;

import org.jspecify.annotations.NullMarked;
