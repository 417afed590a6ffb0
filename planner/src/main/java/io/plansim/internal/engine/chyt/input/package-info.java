/**
 * YT tables as a query names them: paths, table functions, concatenation, and the weight that is
 * read.
 */
@NullMarked
package io.plansim.internal.engine.chyt.input;

import org.jspecify.annotations.NullMarked;
