/** What the tests ask of a library and what they find, in records and reports. It starts no tool. */
@NullMarked
package dev.rocmbitcode.verify;

import org.jspecify.annotations.NullMarked;
