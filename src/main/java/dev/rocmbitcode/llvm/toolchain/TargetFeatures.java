package dev.rocmbitcode.llvm.toolchain;

import dev.rocmbitcode.base.error.BuildException;
import dev.rocmbitcode.base.io.Exit;
import dev.rocmbitcode.base.io.Processes;
import dev.rocmbitcode.base.io.Sha256;
import dev.rocmbitcode.base.io.Shell;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Asks clang which features a processor has, once for each toolchain.
 *
 * @param cacheFolders where answers may be cached, in order of preference
 */
public record TargetFeatures(
        Toolchain toolchain, ToolchainRequest request, Processes processes, List<Path> cacheFolders) {

    /** Whether a target ID may give a setting such as {@code xnack-} for a processor that the compiler knows. */
    public boolean has(String processor, String setting) throws IOException {
        String id = processor + ":" + setting;
        DiscoveryCache<Boolean> cache = new DiscoveryCache<>(
                cacheFolders,
                "feature-" + Sha256.of(List.of(request.plugin(), toolchain.fingerprint(), id)),
                Boolean.class);
        Optional<Boolean> remembered = cache.recall();
        if (remembered.isPresent()) {
            return remembered.get();
        }
        boolean valid = ask(id);
        cache.keep(valid, Map.of());
        return valid;
    }

    private boolean ask(String id) throws IOException {
        List<String> command = List.of(
                toolchain.path(Tool.CLANG).toString(),
                "-###",
                "--target=amdgcn-amd-amdhsa",
                "-mcpu=" + id,
                "-nogpulib",
                "-c",
                "-x",
                "ir",
                "-");
        Exit exit = processes.run(command, Map.of());
        if (exit.output().contains("invalid target ID")) {
            return false;
        }
        if (!exit.succeeded()) {
            throw new BuildException("The compiler could not say whether " + id + " is a GPU target: "
                    + Shell.join(command) + " " + exit.description() + "\n"
                    + exit.output().strip());
        }
        return true;
    }
}
