/** How sources include headers: what a compile depended on, and which headers units can share precompiled. */
@NullMarked
package dev.rocmbitcode.headers;

import org.jspecify.annotations.NullMarked;
