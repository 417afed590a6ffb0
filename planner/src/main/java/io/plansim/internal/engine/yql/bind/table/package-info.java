/** Finds what a FROM clause reads: paths, table functions, literal rows and earlier writes. */
@NullMarked
package io.plansim.internal.engine.yql.bind.table;

import org.jspecify.annotations.NullMarked;
