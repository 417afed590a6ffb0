/**
 * Typed settings. An engine declares each once in a {@link
 * io.plansim.internal.settings.SettingList}; parsing, range errors, the reference and sweep bounds
 * all come from that declaration. Values are parsed while preparing, so deciding reads only
 * primitives.
 */
@NullMarked
package io.plansim.internal.settings;

import org.jspecify.annotations.NullMarked;
