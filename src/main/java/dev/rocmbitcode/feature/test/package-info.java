/** The {@code test} goal: plans the suites, each of which has a package below this one, and reports on them. */
@NullMarked
package dev.rocmbitcode.feature.test;

import org.jspecify.annotations.NullMarked;
