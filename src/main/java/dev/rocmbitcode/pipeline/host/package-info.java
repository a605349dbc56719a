/** What the host links: the host library, offload archives, and stand-ins for a library's variables and kernels. */
@NullMarked
package dev.rocmbitcode.pipeline.host;

import org.jspecify.annotations.NullMarked;
