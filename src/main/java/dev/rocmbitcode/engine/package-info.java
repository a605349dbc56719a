/** Runs a graph of actions: only those that must run, on all cores, with outputs that appear whole. */
@NullMarked
package dev.rocmbitcode.engine;

import org.jspecify.annotations.NullMarked;
