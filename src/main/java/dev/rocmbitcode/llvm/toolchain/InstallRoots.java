package dev.rocmbitcode.llvm.toolchain;

import dev.rocmbitcode.base.io.Locations;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Finds the roots of installs, which are the folders that hold HIP's headers, from a path in or near one. */
record InstallRoots(ToolchainRequest request, RecordingFileSystem fileSystem) {
    static final String NO_HEADERS = "it leads to no include/hip/hip_runtime.h";

    /**
     * The roots at or next to a folder. TheRock's packages keep the install one level down, and an old HIP_PATH points
     * one level too deep.
     */
    List<Path> within(Path folder) {
        List<Path> roots = new ArrayList<>();
        if (folder.endsWith("hip") && folder.getParent() != null) {
            roots.add(folder.getParent());
        }
        roots.addAll(List.of(folder, folder.resolve("core")));
        roots.addAll(fileSystem.newestFirst(folder, "core-.*"));
        return roots.stream().filter(this::isRoot).toList();
    }

    /**
     * The installs that a program may belong to, the likeliest first. A link to a program belongs to the install that
     * it leads to, as /usr/bin/amdclang++ does to /opt/rocm. But an install may borrow its LLVM, by linking to a folder
     * of another install or to programs of the distribution, and then the program still belongs to the borrowing
     * install.
     */
    List<Path> above(Path program) {
        Map<Path, Path> linked = new LinkedHashMap<>();
        for (Path step : links(program)) {
            firstAbove(step).ifPresent(root -> linked.putIfAbsent(RecordingFileSystem.real(root), root));
        }
        List<Path> roots = new ArrayList<>(linked.values());
        Collections.reverse(roots);
        firstAbove(RecordingFileSystem.real(program))
                .filter(root -> !linked.containsKey(root))
                .ifPresent(roots::add);
        roots.sort(Comparator.comparing(this::isDistribution));
        return roots;
    }

    /** Whether a program belongs to an install other than the distribution's. */
    boolean isAddOn(Path program) {
        return above(program).stream().anyMatch(root -> !isDistribution(root));
    }

    boolean isDistribution(Path root) {
        return RecordingFileSystem.real(root)
                .equals(RecordingFileSystem.real(request.system().resolve("usr")));
    }

    /** A path, followed by each target in its chain of symbolic links. */
    private static List<Path> links(Path start) {
        List<Path> steps = new ArrayList<>(List.of(start));
        try {
            for (Path step = start;
                    Files.isSymbolicLink(step) && steps.size() < Locations.MOST_LINKS;
                    steps.add(step)) {
                Path target = Files.readSymbolicLink(step);
                Path folder = step.resolveSibling("");
                step = (target.startsWith("..") ? RecordingFileSystem.real(folder) : folder)
                        .resolve(target)
                        .normalize();
            }
        } catch (IOException removedMeanwhile) {
            // The steps so far still count.
        }
        return steps;
    }

    private Optional<Path> firstAbove(Path start) {
        Path folder = start;
        while (folder != null && !isRoot(folder)) {
            folder = folder.getParent();
        }
        return Optional.ofNullable(folder);
    }

    private boolean isRoot(Path folder) {
        return fileSystem.isFile(folder.resolve("include/hip/hip_runtime.h"));
    }
}
