/** What a HIP program links: offload archives, and the host's stand-ins for a library's variables and kernels. */
@NullMarked
package dev.rocmbitcode.pipeline.host;

import org.jspecify.annotations.NullMarked;
