/** Says what a change does to the exports, their structures and their costs, against an earlier release. */
@NullMarked
package dev.rocmbitcode.feature.compare;

import org.jspecify.annotations.NullMarked;
