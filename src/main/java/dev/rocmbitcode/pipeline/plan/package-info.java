/** Joins the stages into the graph that builds a module's libraries, and refuses early what cannot be built. */
@NullMarked
package dev.rocmbitcode.pipeline.plan;

import org.jspecify.annotations.NullMarked;
