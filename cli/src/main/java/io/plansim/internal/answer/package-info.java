/**
 * What the what-if questions find, as text, JSON, CSV and reports. The command line and the
 * workbench both give these answers.
 */
@NullMarked
package io.plansim.internal.answer;

import org.jspecify.annotations.NullMarked;
