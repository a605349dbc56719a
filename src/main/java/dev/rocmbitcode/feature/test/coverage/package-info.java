/** Which lines and branches of the device code the test programs reach. */
@NullMarked
package dev.rocmbitcode.feature.test.coverage;

import org.jspecify.annotations.NullMarked;
