package dev.rocmbitcode.pipeline.context;

import dev.rocmbitcode.base.io.Roots;
import dev.rocmbitcode.llvm.toolchain.Toolchain;
import dev.rocmbitcode.model.bundle.Upstream;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/**
 * What the planning of every stage starts from. A task takes from it only the values that it needs.
 *
 * @param launcher a command such as ccache to put before the compiler
 * @param timestamp the build's fixed time, if it has one
 * @param upstreams the bundles that the module depends on, directly or not
 */
public record Context(
        Toolchain toolchain,
        Roots roots,
        List<String> launcher,
        Optional<Instant> timestamp,
        List<Upstream> upstreams,
        Twin twin) {
    public Context(
            Toolchain toolchain,
            Roots roots,
            List<String> launcher,
            Optional<Instant> timestamp,
            List<Upstream> upstreams) {
        this(toolchain, roots, launcher, timestamp, upstreams, Twin.NONE);
    }

    public Context forTwin(Twin other) {
        return new Context(toolchain, roots, launcher, timestamp, upstreams, other);
    }

    public UpstreamBundles dependencies() {
        return new UpstreamBundles(layout(), upstreams);
    }

    public Layout layout() {
        return new Layout(roots, twin);
    }

    public Tools tools() {
        return new Tools(toolchain);
    }
}
