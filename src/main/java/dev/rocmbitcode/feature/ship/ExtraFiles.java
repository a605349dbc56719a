package dev.rocmbitcode.feature.ship;

import dev.rocmbitcode.build.config.Globs;
import dev.rocmbitcode.build.config.ModuleInfo;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Finds the files of an install tree that no stage of the libraries writes. */
public final class ExtraFiles {
    private ExtraFiles() {}

    /** The user's documents and programs, and the tests' code objects, each by its name within its component's folder. */
    public static Map<Component, Map<String, Path>> find(ModuleInfo module, Path output) {
        Path tested = output.resolve("test");
        return Map.of(
                Component.DOC, usersFiles(module, "src/main/doc"),
                Component.RUN, usersFiles(module, "src/main/run"),
                Component.TEST, byName(tested, Globs.scan(tested, List.of("**/*.hsaco"), List.of())));
    }

    private static Map<String, Path> usersFiles(ModuleInfo module, String name) {
        Path folder = module.paths().resolve(name);
        return byName(folder, module.inputs().scan("the files", folder, List.of("**"), List.of(), file -> true));
    }

    private static Map<String, Path> byName(Path folder, List<String> names) {
        return names.stream().collect(Collectors.toMap(name -> name, folder::resolve));
    }
}
