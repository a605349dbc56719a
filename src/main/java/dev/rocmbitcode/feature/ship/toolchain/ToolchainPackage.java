package dev.rocmbitcode.feature.ship.toolchain;

import static java.util.Objects.requireNonNull;

import dev.rocmbitcode.base.error.BuildException;
import dev.rocmbitcode.base.io.Exit;
import dev.rocmbitcode.base.io.Json;
import dev.rocmbitcode.base.io.Processes;
import dev.rocmbitcode.base.io.Shell;
import dev.rocmbitcode.feature.ship.WriteJar;
import dev.rocmbitcode.llvm.toolchain.Tool;
import dev.rocmbitcode.llvm.toolchain.Toolchain;
import dev.rocmbitcode.llvm.toolchain.packed.HostSystem;
import dev.rocmbitcode.llvm.toolchain.packed.PackedToolchain;
import dev.rocmbitcode.llvm.toolchain.packed.ToolchainArchive;
import dev.rocmbitcode.llvm.toolchain.packed.ToolchainStore;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;

/** Packs a toolchain into a jar, and checks that the copy does what the original does. */
public record ToolchainPackage(Toolchain toolchain, Processes processes, Optional<Instant> timestamp) {
    private static final String SOURCE = """
            #include <stdint.h>
            #ifdef __HIP__
            #include <hip/hip_runtime.h>
            #endif
            #ifdef __cplusplus
            #include <iostream>
            #endif
            int main() {}
            """;

    /** Writes the jar, and returns the number of files in it. */
    public int write(Path jar) throws IOException {
        if (!HostSystem.classifier().startsWith("linux-")) {
            throw new BuildException(
                    "toolchain-package works only on Linux, and this is " + HostSystem.classifier() + ".");
        }
        if (toolchain.unpacked() != null) {
            throw new BuildException(
                    toolchain + " is packed already. Unset <toolchainArtifact> in the module that packs a toolchain.");
        }
        Path scratch = Files.createDirectories(jar.resolveSibling("toolchain-package"));
        try {
            PackedToolchain packed = new ToolchainFiles(toolchain, processes, scratch).describe();
            Path description = scratch.resolve(PackedToolchain.FILE_NAME);
            Json.write(description, packed);
            SortedMap<String, Path> entries = new TreeMap<>(Map.of(PackedToolchain.FILE_NAME, description));
            packed.files().keySet().forEach(file -> entries.put(PackedToolchain.FILES + file, Path.of(file)));
            Path unchecked = scratch.resolve("toolchain.jar");
            WriteJar.write(entries, timestamp, unchecked);
            ToolchainStore store = new ToolchainStore(scratch, processes.timeout(), line -> {});
            check(
                    new ToolchainArchive("the new archive", unchecked).open(packed.system(), store),
                    Files.writeString(scratch.resolve("check.txt"), SOURCE));
            Files.move(unchecked, jar, StandardCopyOption.REPLACE_EXISTING);
            return packed.files().size();
        } finally {
            ToolchainStore.delete(scratch);
        }
    }

    /** The copy must read its own copy of each header that the original reads, by the same path. It must also link a program that runs. */
    private void check(Toolchain copy, Path source) throws IOException {
        String mirror = requireNonNull(copy.unpacked()).mirror().folder().toString();
        List<String> theirs = headers(copy, source);
        for (String header : headers(toolchain, source)) {
            if (!theirs.contains(mirror + header)) {
                throw new BuildException("A copy of " + toolchain + " would not read its own " + header
                        + ", and so might give other results. A configuration file"
                        + " of clang may name an absolute path: write it relative to <CFGDIR>.");
            }
        }
        if (toolchain.hasHip()) {
            String program = source.resolveSibling("check").toString();
            List<String> link = new ArrayList<>(List.of(
                    copy.path(Tool.CLANG).toString(),
                    "--driver-mode=g++",
                    "-x",
                    "c++",
                    source.toString(),
                    "-o",
                    program));
            link.addAll(copy.linkArguments());
            run(processes, link);
            run(processes, List.of(program));
        }
    }

    private List<String> headers(Toolchain reader, Path source) throws IOException {
        List<String> command =
                new ArrayList<>(List.of(reader.path(Tool.CLANG).toString(), "-H", "-E", "-o", source + ".out"));
        command.addAll(
                reader.hasHip()
                        ? List.of(
                                "-x",
                                "hip",
                                "--cuda-device-only",
                                "--offload-arch=" + reader.processors().get(0))
                        : List.of("-x", "c", "--target=amdgcn-amd-amdhsa", "-nogpulib", "-nostdlibinc"));
        reader.hipArguments().forEach(argument -> command.add(argument.toString()));
        command.add(source.toString());
        return run(processes, command)
                .lines()
                .filter(line -> line.matches("\\.+ /.*"))
                .map(line -> line.substring(line.indexOf(' ') + 1))
                .toList();
    }

    static String run(Processes processes, List<String> command) throws IOException {
        Exit exit = processes.run(command, Map.of());
        if (!exit.succeeded()) {
            throw new BuildException("The toolchain cannot be packed: " + Shell.join(command) + " " + exit.description()
                    + "\n" + exit.output().strip());
        }
        return exit.output();
    }
}
