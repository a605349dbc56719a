/** One task for each stage that a library goes through, and nothing else. */
@NullMarked
package dev.rocmbitcode.pipeline.stage;

import org.jspecify.annotations.NullMarked;
