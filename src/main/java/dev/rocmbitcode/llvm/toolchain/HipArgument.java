package dev.rocmbitcode.llvm.toolchain;

import dev.rocmbitcode.llvm.ir.bitcode.Producer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One of the arguments that point clang at an install: some text, and perhaps a path right after it. */
public record HipArgument(String text, @Nullable Path path) {

    static final Path DISTRIBUTION = Path.of("/usr");

    static List<HipArgument> of(Path root, boolean distribution, Path deviceLibraries, Rocm rocm) {
        List<HipArgument> arguments = new ArrayList<>();
        arguments.add(new HipArgument("--rocm-path=", root));
        // With an explicit root, clang looks for device libraries in one place only.
        arguments.add(new HipArgument("--rocm-device-lib-path=", deviceLibraries));
        // Where clang finds no version file it assumes HIP 3.5, and leaves out its runtime wrapper.
        arguments.add(new HipArgument("--hip-version=" + rocm.hipVersion(), null));
        // Clang puts the root's headers last, behind a distribution's. /usr/include itself has to stay last, because
        // the C++ library reaches it with #include_next.
        if (!distribution) {
            arguments.add(new HipArgument("-isystem", root.resolve("include")));
        }
        if (Producer.major(rocm.version()) < 7) {
            arguments.add(new HipArgument("-DHIP_ENABLE_WARP_SYNC_BUILTINS=1", null));
        }
        return arguments;
    }

    @Override
    public String toString() {
        return path == null ? text : text + path;
    }
}
