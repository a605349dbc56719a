package dev.rocmbitcode.llvm.toolchain;

import dev.rocmbitcode.llvm.ir.bitcode.Producer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Finds the programs that go with a compiler. */
final class LlvmPrograms {
    private static final List<String> COMPANIONS = List.of(
            "llvm-readelf",
            "ld.lld",
            "clang-offload-bundler",
            "clang-offload-packager",
            "llvm-offload-binary",
            "llvm-ar",
            "llvm-symbolizer",
            "amdgpu-arch",
            "offload-arch");

    private final ToolchainRequest request;
    private final RecordingFileSystem fileSystem;
    private final ProgramQueries programQueries;
    private final Path root;
    private final Program compiler;
    private final Path bin;

    /** {@code installed} is the folder that the compiler says it is in. */
    LlvmPrograms(
            ToolchainRequest request,
            RecordingFileSystem fileSystem,
            ProgramQueries programQueries,
            Path root,
            Program compiler,
            Optional<Path> installed) {
        this.request = request;
        this.fileSystem = fileSystem;
        this.programQueries = programQueries;
        this.root = root;
        this.compiler = compiler;
        this.bin = asTheInstallSpellsIt(findFolder(installed));
    }

    /** The folder of the compiler's own LLVM. */
    Path bin() {
        return bin;
    }

    private Path findFolder(Optional<Path> installed) {
        List<Path> folders = new ArrayList<>(installed.stream().toList());
        // Through a link such as /usr/bin/clang++-15, an old clang reports the link's folder.
        Path real = RecordingFileSystem.real(compiler.path()).resolveSibling("");
        folders.add(real.endsWith("usr/bin") ? folders.size() : 0, real);
        // Where each package has its own prefix, a folder of links brings clang and the other tools together.
        folders.add(compiler.path().resolveSibling(""));
        request.folderVariable("HIP_CLANG_PATH").ifPresent(folders::add);
        return folders.stream()
                .filter(folder -> in(folder, Tool.LLVM_LINK.program()).isPresent())
                .findFirst()
                .orElse(installed.orElse(real));
    }

    private Path asTheInstallSpellsIt(Path folder) {
        return Stream.of(compiler.path().resolveSibling(""), root.resolve("llvm/bin"), root.resolve("lib/llvm/bin"))
                .filter(written -> RecordingFileSystem.real(written).equals(RecordingFileSystem.real(folder)))
                .findFirst()
                .orElse(folder);
    }

    /** Finds a program, preferring name-N: where LLVMs share a folder, the plain name is the default LLVM's. */
    private Optional<Path> in(Path folder, String name) {
        return fileSystem.program(folder, name + "-" + major()).or(() -> fileSystem.program(folder, name));
    }

    private int major() {
        return Producer.major(compiler.version());
    }

    Map<Tool, Program> tools() {
        Map<Tool, Program> programs = new EnumMap<>(Map.of(Tool.CLANG, compiler));
        for (Tool tool : EnumSet.complementOf(EnumSet.of(Tool.CLANG))) {
            Path given = request.overrides().get(tool);
            if (given != null) {
                String origin = "the " + tool.parameter() + " parameter";
                programs.put(tool, checked(fileSystem.locate(given).orElse(given), origin, true));
            } else {
                own(tool, tool.isOptional()).ifPresent(program -> programs.put(tool, program));
            }
        }
        if (!programs.containsKey(Tool.OPT) && !programs.keySet().containsAll(List.of(Tool.LLVM_DIS, Tool.LLVM_AS))) {
            // Nothing else can stand in for those two, so this says what is wrong with opt.
            own(Tool.OPT, false).ifPresent(program -> programs.put(Tool.OPT, program));
        }
        return programs;
    }

    private Optional<Program> own(Tool tool, boolean optional) {
        try {
            Path path = in(bin, tool.program())
                    .orElseThrow(() -> new UnusableInstallException("there is no " + tool.program() + " in " + bin
                            + "; install LLVM " + major() + "'s tools, or set <" + tool.parameter() + ">"));
            return Optional.of(checked(path, "the compiler's LLVM", false));
        } catch (UnusableInstallException e) {
            if (optional) {
                return Optional.empty();
            }
            throw e;
        }
    }

    private Program checked(Path path, String origin, boolean named) {
        String version = Install.find("LLVM version (\\d+(?:\\.\\d+)*)", programQueries.ask(path, named, "--version"))
                .orElseThrow(() -> new UnusableInstallException(path + " is not an LLVM tool", named));
        if (Producer.major(version) != major()) {
            throw new UnusableInstallException(path + " is LLVM " + version + " and the compiler is LLVM "
                    + compiler.version() + "; the tools must all come from one LLVM");
        }
        return new Program(path, version, origin);
    }

    Map<String, Path> companions() {
        Map<String, Path> found = new TreeMap<>();
        for (String name : COMPANIONS) {
            in(bin, name)
                    .or(() -> fileSystem.program(root.resolve("bin"), name).filter(path -> name.endsWith("-arch")))
                    .ifPresent(path -> found.put(name, path));
        }

        return found;
    }
}
