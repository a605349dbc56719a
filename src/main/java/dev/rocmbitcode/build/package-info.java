/** Plans one module's build and runs it on request. It knows nothing of Maven. */
@NullMarked
package dev.rocmbitcode.build;

import org.jspecify.annotations.NullMarked;
