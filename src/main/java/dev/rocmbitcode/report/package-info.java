/** Pictures of a build, for people. */
@NullMarked
package dev.rocmbitcode.report;

import org.jspecify.annotations.NullMarked;
