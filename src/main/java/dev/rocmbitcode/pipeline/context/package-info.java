/** What all stages share: the tools, the layout of the output folder, the dependencies, and the files that they hand on. */
@NullMarked
package dev.rocmbitcode.pipeline.context;

import org.jspecify.annotations.NullMarked;
