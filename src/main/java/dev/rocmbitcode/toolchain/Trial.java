package dev.rocmbitcode.toolchain;

import static java.util.Objects.requireNonNull;

import dev.rocmbitcode.io.Exit;
import dev.rocmbitcode.io.Processes;
import dev.rocmbitcode.ir.IrModule;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.codehaus.plexus.util.FileUtils;

/**
 * What one tiny compile, taken through every tool, has shown.
 *
 * @param configurationFiles files from which clang takes more arguments
 * @param watched paths whose change could make clang choose other headers or configuration
 */
record Trial(
        List<Path> systemIncludes,
        List<Path> configurationFiles,
        List<Path> watched,
        List<Integer> codeObjectVersions,
        int defaultCodeObjectVersion) {

    /** It includes nothing: {@code __device__} then works only if clang has accepted the install. */
    private static final String SOURCE = "extern \"C\" __device__ float probe(float x) { return sinf(x); }\n";

    static Trial run(Processes processes, List<String> clang, Map<Tool, Program> programs) throws IOException {
        Path folder = Files.createTempDirectory("rocm-bitcode");
        try {
            String source =
                    Files.writeString(folder.resolve("probe.hip"), SOURCE).toString();
            String file = folder.resolve("0").toString();
            List<String> compile = with(clang, "-std=c++17", "-fgpu-rdc", "-emit-llvm", "-c", source, "-o", file);
            Exit verbose = processes.run(with(compile, "-v"), Map.of());
            if (!verbose.succeeded()) {
                // Again, for the diagnostics alone.
                succeed(processes, compile);
                throw new Unusable("a test compile " + verbose.description());
            }
            for (Tool tool : List.of(Tool.LLVM_LINK, Tool.OPT, Tool.LLVM_DIS, Tool.LLVM_AS)) {
                String next = folder.resolve(tool.name()).toString();
                succeed(
                        processes,
                        List.of(requireNonNull(programs.get(tool)).path().toString(), file, "-o", next));
                file = next;
            }
            IrModule module = IrModule.read(folder.resolve(Tool.LLVM_DIS.name()));
            if (!module.symbols().containsKey("probe")) {
                throw new Unusable("a test compile gave no device code");
            }
            List<Integer> versions = new ArrayList<>();
            for (int version = 4; version <= 6; version++) {
                Exit exit = processes.run(with(compile, "-mcode-object-version=" + version, "-###"), Map.of());
                // An old clang exits with 0 after an error under -###.
                if (exit.succeeded() && !exit.output().contains("error: ")) {
                    versions.add(version);
                }
            }
            return read(verbose.output(), versions, module.codeObjectVersion().orElse(4));
        } finally {
            FileUtils.deleteDirectory(folder.toFile());
        }
    }

    private static Trial read(String log, List<Integer> versions, int defaultVersion) {
        List<Path> includes = new ArrayList<>();
        Install.find("(?s)#include <...> search starts here:(.*?)End of search list", log)
                .ifPresent(list -> list.strip().lines().forEach(folder -> includes.add(Path.of(folder.strip()))));
        includes.addAll(paths("ignoring nonexistent directory \"(.+)\"", log));
        List<Path> configuration = paths("Configuration file: (.+)", log);
        List<Path> watched = new ArrayList<>(paths("Selected GCC installation: (.+)[/\\\\][^/\\\\\\n]+", log));
        watched.addAll(configuration);
        return new Trial(includes, configuration, watched, versions, defaultVersion);
    }

    private static List<Path> paths(String pattern, String log) {
        return Pattern.compile("(?m)^" + pattern + "$")
                .matcher(log)
                .results()
                .map(match -> Path.of(match.group(1).strip()))
                .distinct()
                .toList();
    }

    private static void succeed(Processes processes, List<String> command) throws IOException {
        Exit exit = processes.run(command, Map.of());
        if (!exit.succeeded()) {
            throw new Unusable("a test compile failed: " + command.get(0) + " " + exit.description() + "\n"
                    + exit.output().strip()
                    + Hints.of(exit.output()).map(hint -> "\n" + hint).orElse(""));
        }
    }

    private static List<String> with(List<String> command, String... more) {
        return Stream.concat(command.stream(), Stream.of(more)).toList();
    }
}
