/** The extra formats: offload bundles, fat binaries and C arrays. */
@NullMarked
package dev.rocmbitcode.pipeline.formats;

import org.jspecify.annotations.NullMarked;
