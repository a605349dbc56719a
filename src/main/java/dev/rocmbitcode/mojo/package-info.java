/** The goals: they turn parameters into a validated request, and results into log lines and artifacts. */
@NullMarked
package dev.rocmbitcode.mojo;

import org.jspecify.annotations.NullMarked;
