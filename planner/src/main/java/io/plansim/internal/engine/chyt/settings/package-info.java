/** The settings that the rules read, and the facts that they report. */
@NullMarked
package io.plansim.internal.engine.chyt.settings;

import org.jspecify.annotations.NullMarked;
