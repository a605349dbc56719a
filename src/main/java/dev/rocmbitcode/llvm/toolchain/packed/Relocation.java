package dev.rocmbitcode.llvm.toolchain.packed;

import static java.util.stream.Collectors.joining;

import dev.rocmbitcode.base.error.BuildException;
import dev.rocmbitcode.base.io.Roots;
import dev.rocmbitcode.base.io.Shell;
import dev.rocmbitcode.llvm.toolchain.Program;
import dev.rocmbitcode.llvm.toolchain.Tool;
import dev.rocmbitcode.llvm.toolchain.Toolchain;
import dev.rocmbitcode.llvm.toolchain.Unpacked;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * Makes an unpacked toolchain work in its folder with nothing of this machine but the kernel and /bin/sh. Each program gets the packed loader, and a
 * script in {@code bin/} that points it at the packed libraries and headers.
 */
record Relocation(PackedToolchain packed, Path folder) {
    void install() throws IOException {
        if (folder.toString().matches("(?s).*[:=;].*")) {
            throw new BuildException("A packed toolchain cannot run from " + folder
                    + ", as search paths cannot hold : ; or =. Choose another <cacheDirectory>.");
        }
        for (String name : packed.executables()) {
            Path program = here(Path.of(name));
            // The C library can be run too, but is only ever loaded.
            Optional<Path> loader = String.valueOf(program.getFileName()).contains(".so")
                    ? Optional.empty()
                    : ElfInterpreter.of(program);
            if (loader.isPresent()) {
                ElfInterpreter.set(program, here(loader.get()));
            }
        }
        Files.createDirectories(folder.resolve("bin"));
        for (Path program : packed.toolchain().fingerprintedPrograms()) {
            writeScript(program, List.of());
        }
        List<String> arguments = new ArrayList<>(List.of("--start-no-unused-arguments", "--sysroot=" + root()));
        Optional.ofNullable(packed.host().gcc()).ifPresent(gcc -> arguments.add("--gcc-toolchain=" + here(gcc)));
        arguments.add("--end-no-unused-arguments");
        Path clang = packed.toolchain().path(Tool.CLANG);
        writeScript(clang, arguments);
        writeScript(clang.resolveSibling(String.valueOf(clang.getFileName()).replace("++", "")), arguments);
    }

    private void writeScript(Path program, List<String> arguments) throws IOException {
        Files.writeString(
                script(program),
                "#!/bin/sh\nexport LD_LIBRARY_PATH="
                        + Shell.quote(searchPath(packed.host().libraries()))
                        + " PATH=" + Shell.quote(searchPath(packed.host().programs()))
                        + "\nexec " + Shell.quote(here(program).toString()) + " " + Shell.join(arguments)
                        + " \"$@\"\n");
        boolean unused = script(program).toFile().setExecutable(true, false);
    }

    /** The toolchain with its paths on this machine. It keeps its fingerprint, as it gives the same results. */
    Toolchain toolchain(String origin) {
        Toolchain original = packed.toolchain();
        Map<Tool, Program> programs = new EnumMap<>(Tool.class);
        original.programs()
                .forEach((tool, program) ->
                        programs.put(tool, new Program(script(program.path()), program.version(), origin)));
        Map<String, Path> companions = new TreeMap<>();
        original.companions().forEach((name, program) -> companions.put(name, script(program)));
        Path loader = packed.host().loader();
        List<String> linking = loader == null
                ? List.of()
                // The old kind of search path applies to the libraries of libraries too.
                : Stream.of(
                                "--dynamic-linker=" + here(loader),
                                "--disable-new-dtags",
                                "-rpath=" + searchPath(packed.host().libraries()))
                        .flatMap(option -> Stream.of("-Xlinker", option))
                        .toList();
        return new Toolchain(
                here(original.root()),
                origin,
                original.rocm(),
                original.producer(),
                programs,
                companions,
                Optional.ofNullable(original.deviceLibraries()).map(this::here).orElse(null),
                original.systemIncludes().stream().map(this::here).toList(),
                original.processors(),
                original.compilerProcessors(),
                original.codeObjectVersions(),
                original.defaultCodeObjectVersion(),
                original.versionFlag(),
                original.fingerprint(),
                new Unpacked(new Roots.Mirror(root(), original.systemIncludes()), linking));
    }

    private Path root() {
        return folder.resolve(PackedToolchain.FILES);
    }

    private Path here(Path original) {
        return Path.of(root().toString(), original.toString());
    }

    private Path script(Path program) {
        return folder.resolve("bin").resolve(String.valueOf(program.getFileName()));
    }

    private String searchPath(List<Path> originals) {
        return originals.stream().map(this::here).map(Path::toString).collect(joining(":"));
    }
}
