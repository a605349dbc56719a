/** The local and the remote cache, which keep the results of actions by key. */
@NullMarked
package dev.rocmbitcode.engine.cache;

import org.jspecify.annotations.NullMarked;
