/**
 * Pictures of plans and what-ifs, and the self-contained HTML, SVG and DOT files that hold them.
 * The workbench shows the same markup.
 */
@NullMarked
package io.plansim.internal.report;

import org.jspecify.annotations.NullMarked;
