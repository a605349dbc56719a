/** What every suite is made of: a check, the action that runs it, and its verdict. */
@NullMarked
package dev.rocmbitcode.feature.test.check;

import org.jspecify.annotations.NullMarked;
