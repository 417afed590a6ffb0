/**
 * The workbench's server. It keeps no state: each request names a scenario, with the edited script,
 * the edited tables and the sliders' values.
 */
@NullMarked
package io.plansim.internal.serve;

import org.jspecify.annotations.NullMarked;
