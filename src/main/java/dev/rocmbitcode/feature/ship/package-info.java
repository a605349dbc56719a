/** What leaves the output folder: jars, install trees, the CMake package and resources for Java. */
@NullMarked
package dev.rocmbitcode.feature.ship;

import org.jspecify.annotations.NullMarked;
