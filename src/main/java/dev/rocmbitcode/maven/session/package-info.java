/**
 * The Maven integration other than the goals: the module, the reactor, dependencies, and what the goals of one run
 * share.
 */
@NullMarked
package dev.rocmbitcode.maven.session;

import org.jspecify.annotations.NullMarked;
