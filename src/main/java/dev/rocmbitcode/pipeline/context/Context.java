package dev.rocmbitcode.pipeline.context;

import dev.rocmbitcode.base.error.BuildException;
import dev.rocmbitcode.base.io.Roots;
import dev.rocmbitcode.engine.Command;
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
        List<Upstream> upstreams) {

    public UpstreamBundles dependencies() {
        return new UpstreamBundles(layout(), upstreams);
    }

    public Layout layout() {
        return new Layout(roots);
    }

    public Tools tools() {
        return new Tools(toolchain);
    }

    /**
     * A program that only some work needs.
     *
     * @param debianPackage the package that has it, without LLVM's version
     * @param need what needs it, in the plural
     */
    public Command companion(String name, String debianPackage, String need) {
        return toolchain
                .companion(name)
                .map(Command::of)
                .orElseThrow(() -> new BuildException(need + " need " + toolchain.lacking(name, debianPackage)));
    }
}
