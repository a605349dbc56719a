package dev.rocmbitcode.testing;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** The real Triton and hipRTC that scripts/toolchains installs. A test that asks for a missing one is left out. */
public final class Consumers {
    private Consumers() {}

    /** A program of the Python environment that has Triton. */
    public static Path python(String program) {
        return installed("triton", "Triton").resolve("bin").resolve(program);
    }

    /** The folder of HIP's runtime and hipRTC. */
    public static Path hipLibraries() {
        return installed("hip-runtime", "hipRTC").resolve("lib");
    }

    /** Runs Python, with a cache for Triton in the folder. */
    public static Programs.Outcome runPython(Path folder, Path packages, Object... words) {
        return Programs.attempt(
                folder,
                Map.of(
                        "PYTHONPATH",
                        packages.toString(),
                        "TRITON_CACHE_DIR",
                        folder.resolve("triton-cache").toString()),
                python("python"),
                "-B",
                List.of(words));
    }

    private static Path installed(String folder, String name) {
        LeftOut.asksForToolchain();
        Path root = Llvm.home().resolve(folder);
        LeftOut.unless(
                Files.exists(root.resolve(".complete")),
                "needs " + name + ", which scripts/toolchains installs with micromamba");
        return root;
    }

    /** Installs a wheel or a project's folder into a folder, with no index and no cache. */
    public static void pipInstall(Path directory, Object source, Path site) {
        Programs.run(
                directory,
                python("python"),
                "-m",
                "pip",
                "install",
                "--no-index",
                "--no-build-isolation",
                "--no-cache-dir",
                "--target",
                site,
                source);
    }
}
