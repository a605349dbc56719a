/** The goals. Each turns its parameters into a request, and the results into log lines and artifacts. */
@NullMarked
package dev.rocmbitcode.maven.goal;

import org.jspecify.annotations.NullMarked;
