/** Which files a compile depends on, including the headers that it looked for and did not find. */
@NullMarked
package dev.rocmbitcode.clang.headers;

import org.jspecify.annotations.NullMarked;
