/** The report goal, and the timeline of a build. */
@NullMarked
package dev.rocmbitcode.feature.report;

import org.jspecify.annotations.NullMarked;
