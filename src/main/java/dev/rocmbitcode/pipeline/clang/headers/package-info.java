/** Reads the directives in sources: which files a compile depends on, and what is unsafe to precompile. */
@NullMarked
package dev.rocmbitcode.pipeline.clang.headers;

import org.jspecify.annotations.NullMarked;
