package dev.rocmbitcode.toolchain;

import static java.util.Objects.requireNonNull;

import dev.rocmbitcode.io.Processes;
import dev.rocmbitcode.io.Sha256;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** Digests a toolchain's content. Its version text is not enough, and neither is clang, which may be a small stub. */
final class Fingerprint {
    private static final Pattern LLVM_LIBRARY = Pattern.compile("lib(?:LLVM|clang)\\S* => (.+) \\(0x");

    private final Disk disk;
    private final Processes processes;

    Fingerprint(Disk disk, Processes processes) {
        this.disk = disk;
        this.processes = processes;
    }

    String of(Map<Tool, Program> programs, Path bin, Path deviceLibraries) throws IOException {
        Set<Path> files = new LinkedHashSet<>();
        programs.values().forEach(program -> files.add(program.path()));
        // amdclang++ and wrapper scripts hand over to the clang in here.
        Optional<Path> clang = disk.program(bin, "clang");
        clang.ifPresent(files::add);
        disk.program(bin, "ld.lld").ifPresent(files::add);
        files.addAll(sharedLibraries(
                clang.orElse(requireNonNull(programs.get(Tool.CLANG)).path())));
        files.addAll(sharedLibraries(requireNonNull(programs.get(Tool.OPT)).path()));
        files.addAll(disk.newestFirst(deviceLibraries, ".*\\.bc"));
        disk.watch(bin);
        Sha256 digest = new Sha256();
        Set<Path> hashed = new HashSet<>();
        for (Path file : files) {
            if (disk.isFile(file) && hashed.add(Disk.real(file))) {
                digest.add(String.valueOf(file.getFileName())).add(Sha256.of(file));
            }
        }
        return digest.hex();
    }

    /** Asks the dynamic loader, as ldd does. Elsewhere than on glibc the program just prints its version. */
    private List<Path> sharedLibraries(Path program) throws IOException {
        String listing = processes
                .run(List.of(program.toString(), "--version"), Map.of("LD_TRACE_LOADED_OBJECTS", "1"))
                .output();
        return LLVM_LIBRARY
                .matcher(listing)
                .results()
                .map(match -> Path.of(match.group(1)))
                .toList();
    }
}
