/** What Triton can call in a library, and the Python package through which it does. */
@NullMarked
package dev.rocmbitcode.feature.triton;

import org.jspecify.annotations.NullMarked;
