package dev.rocmbitcode.llvm.toolchain;

import dev.rocmbitcode.base.io.Exit;
import dev.rocmbitcode.base.io.Processes;
import dev.rocmbitcode.base.io.Sha256;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The GPUs of this machine. */
public final class LocalGpus {
    private LocalGpus() {}

    /**
     * The distinct processors of the GPUs. The toolchain's amdgpu-arch or offload-arch is run again only when the Linux
     * kernel's list of GPUs changes.
     */
    public static List<String> find(
            Toolchain toolchain, ToolchainRequest request, Processes processes, List<Path> cacheFolders) {
        RecordingFileSystem fileSystem = new RecordingFileSystem(request);
        List<String> listed = fromKernel(request.system(), fileSystem);
        DiscoveryCache<String> cache = new DiscoveryCache<>(
                listed.isEmpty() ? List.of() : cacheFolders,
                "gpus-" + Sha256.of(List.of(request.plugin(), toolchain.fingerprint(), listed.toString())),
                String.class);
        return cache.recall().map(answer -> answer.lines().toList()).orElseGet(() -> {
            List<String> reported = Stream.of("amdgpu-arch", "offload-arch")
                    .flatMap(name -> toolchain.companion(name).stream())
                    .map(program -> ask(program, processes))
                    .filter(gpus -> !gpus.isEmpty())
                    .findFirst()
                    .orElse(listed);
            cache.keep(String.join("\n", reported), Map.of());
            return reported;
        });
    }

    private static List<String> ask(Path program, Processes processes) {
        try {
            Exit exit = processes.run(List.of(program.toString()), Map.of());
            return exit.output()
                    .lines()
                    .map(line -> line.strip().replaceFirst(":.*", ""))
                    .filter(line -> exit.succeeded() && line.matches("gfx[0-9a-f]+(-[a-z]+)?"))
                    .distinct()
                    .toList();
        } catch (IOException cannotRun) {
            return List.of();
        }
    }

    /**
     * The GPUs that the kernel's KFD driver lists. It writes gfx90a as 90010: the major, minor and stepping in decimal,
     * two digits each. A CPU is 0.
     */
    private static List<String> fromKernel(Path system, RecordingFileSystem fileSystem) {
        return fileSystem.list(system.resolve("sys/class/kfd/kfd/topology/nodes"), "\\d+").stream()
                .flatMap(node ->
                        Install.find("gfx_target_version (\\d{1,8})", fileSystem.read(node.resolve("properties")))
                                .stream())
                .map(Integer::parseInt)
                .filter(version -> version != 0)
                .map(version -> "gfx" + version / 10000 + Integer.toHexString(version / 100 % 100)
                        + Integer.toHexString(version % 100))
                .distinct()
                .sorted()
                .toList();
    }
}
