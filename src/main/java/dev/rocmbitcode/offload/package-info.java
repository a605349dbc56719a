/** What a HIP program links: offload archives, and the host's stand-ins for a library's variables and kernels. */
@NullMarked
package dev.rocmbitcode.offload;

import org.jspecify.annotations.NullMarked;
