package dev.rocmbitcode.llvm.toolchain;

import dev.rocmbitcode.base.io.Exit;
import dev.rocmbitcode.base.io.Processes;
import dev.rocmbitcode.llvm.ir.ModuleFlag;
import dev.rocmbitcode.llvm.ir.ModuleTarget;
import dev.rocmbitcode.llvm.ir.text.ModuleText;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.codehaus.plexus.util.FileUtils;

/**
 * Probes a toolchain: preprocesses the headers that clang adds to every HIP source, compiles a tiny source without them,
 * and passes the result through every tool. Parsing those headers takes ten times as long as all of this, and any real
 * compile does it too, so only a thorough probe does.
 */
final class ProbeCompile implements Closeable {
    /** As HIP, the source includes no header, so {@code __device__} is defined only if clang has accepted the install. */
    private static final String SOURCE = """
            #ifndef __HIP__
            #include <stdint.h>
            int32_t probe(int32_t x) { return x; }
            #elif defined(WITHOUT_HEADERS)
            extern "C" __attribute__((device)) float __ocml_sin_f32(float);
            extern "C" __attribute__((device)) float probe(float x) { return __ocml_sin_f32(x); }
            #elif defined(__device__)
            extern "C" __device__ float probe(float x) { return sinf(x); }
            #else
            #error clang has not added HIP's built-in headers
            #endif
            """;

    private static final String PREPROCESS_ONLY = "-Eonly";

    private final Processes processes;
    private final RecordingFileSystem fileSystem;
    private final Path folder;
    private final List<String> compile;
    private final List<String> withHeaders;
    private final List<String> withoutHeaders;
    private final CompletableFuture<Exit> compiled;
    private final CompletableFuture<Exit> compiledWithoutHeaders;
    private final CompletableFuture<List<Integer>> versions;

    /**
     * What the probe found.
     *
     * @param configurationFiles files from which clang takes more arguments
     * @param frontEnd the command that the driver ran, without the arguments that are specific to this run
     */
    record Findings(
            List<Path> systemIncludes,
            Set<Path> configurationFiles,
            List<String> frontEnd,
            List<Integer> codeObjectVersions,
            int defaultCodeObjectVersion,
            String versionFlag) {}

    private ProbeCompile(
            Processes processes, RecordingFileSystem fileSystem, Path folder, List<String> compile, boolean thorough) {
        this.processes = processes;
        this.fileSystem = fileSystem;
        this.folder = folder;
        this.compile = compile;
        List<String> whole = with(compile, "-o", output("HEADERS"));
        withHeaders = thorough ? whole : with(whole, "-Xclang", PREPROCESS_ONLY);
        withoutHeaders = with(compile, "-o", output(Tool.CLANG.name()), "-nogpuinc", "-DWITHOUT_HEADERS");
        compiled = CompletableFuture.supplyAsync(() -> run(with(withHeaders, "-v")));
        compiledWithoutHeaders = CompletableFuture.supplyAsync(() -> run(withoutHeaders));
        versions = compiled.thenApplyAsync(
                exit -> Stream.of(4, 5, 6).filter(this::accepts).toList());
    }

    private String output(String name) {
        return folder.resolve(name).toString();
    }

    /** Starts to compile in the background. */
    static ProbeCompile start(Processes processes, RecordingFileSystem fileSystem, List<String> clang, boolean thorough)
            throws IOException {
        Path folder = Files.createTempDirectory("rocm-bitcode");
        String source = Files.writeString(folder.resolve("probe.hip"), SOURCE).toString();
        return new ProbeCompile(processes, fileSystem, folder, with(clang, "-emit-llvm", "-c", source), thorough);
    }

    private boolean accepts(int version) {
        Exit exit = run(with(compile, "-mcode-object-version=" + version, "-###"));
        // An old clang exits with 0 after an error under -###.
        return exit.succeeded() && !exit.output().contains("error: ");
    }

    Findings finish(Map<Tool, Program> programs) throws IOException {
        Exit verbose = compiled.join();
        String log = verbose.output();
        // Record these files even if the compile failed, so that discovery runs again once they are fixed.
        Set<Path> configuration = ConfigurationFiles.of(fileSystem, log);
        for (Path gcc : paths("Selected GCC installation: (.+)", log)) {
            fileSystem.watch(gcc);
            fileSystem.watch(gcc.resolveSibling(""));
        }
        if (!verbose.succeeded()) {
            // Compile again without -v, to get the diagnostics alone.
            succeed(withHeaders);
            throw new UnusableInstallException("a test compile " + verbose.description());
        }
        requireSuccess(withoutHeaders, compiledWithoutHeaders.join());
        String file = output(Tool.CLANG.name());
        for (Tool tool : List.of(Tool.LLVM_LINK, Tool.OPT, Tool.LLVM_DIS, Tool.LLVM_AS)) {
            if (tool == Tool.OPT && !programs.containsKey(tool)) {
                continue;
            }
            String next = output(tool.name());
            succeed(with(tool.invocation(programs), file, "-o", next));
            file = next;
        }
        ModuleTarget module = ModuleText.read(folder.resolve(Tool.LLVM_DIS.name()), ModuleText::target);
        // LLVM 15 writes no flag for version 4, its default.
        String flag = module.versionFlag().map(ModuleFlag::key).orElse("amdgpu_code_object_version");

        List<Path> includes = new ArrayList<>();
        Install.find("(?s)#include <...> search starts here:(.*?)End of search list", log)
                .ifPresent(list -> list.strip().lines().forEach(line -> includes.add(Path.of(line.strip()))));
        includes.addAll(paths("ignoring nonexistent directory \"(.+)\"", log));
        return new Findings(
                includes,
                configuration,
                frontEnd(log),
                versions.join(),
                module.codeObjectVersion().orElse(4),
                flag);
    }

    private List<String> frontEnd(String log) {
        String command = Install.find("(?m)^ (\".+\" \"?-cc1\\b.*)", log)
                .orElseThrow(
                        () -> new UnusableInstallException(
                                "with -v it does not show the command that it runs, so the real"
                                        + " compiler is unknown; name that with <clang>, and a launcher with <compilerLauncher>"));
        return ClangWords.split(command).stream()
                .filter(word -> !word.contains(folder.toString())
                        && !word.equals(PREPROCESS_ONLY)
                        && !word.matches("-(cuid|f\\w+-compilation-dir)=.*"))
                .toList();
    }

    private static List<Path> paths(String pattern, String log) {
        return Pattern.compile("(?m)^" + pattern + "$")
                .matcher(log)
                .results()
                .map(match -> Path.of(match.group(1).strip()))
                .distinct()
                .toList();
    }

    private void succeed(List<String> command) {
        requireSuccess(command, run(command));
    }

    private void requireSuccess(List<String> command, Exit exit) {
        if (!exit.succeeded()) {
            throw new UnusableInstallException("a test compile failed: " + command.get(0) + " " + exit.description()
                    + "\n"
                    + exit.output().strip()
                    + processes.hints(exit.output(), Path.of("").toAbsolutePath())
                    + CompilerHints.of(exit.output()).map(hint -> "\n" + hint).orElse(""));
        }
    }

    private Exit run(List<String> command) {
        try {
            return processes.run(command, Map.of());
        } catch (IOException e) {
            return new Exit(1, String.valueOf(e.getMessage()));
        }
    }

    private static List<String> with(List<String> command, String... more) {
        return Stream.concat(command.stream(), Stream.of(more)).toList();
    }

    @Override
    public void close() throws IOException {
        versions.join();
        compiledWithoutHeaders.join();
        FileUtils.deleteDirectory(folder.toFile());
    }
}
