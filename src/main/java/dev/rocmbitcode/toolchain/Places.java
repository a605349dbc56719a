package dev.rocmbitcode.toolchain;

import dev.rocmbitcode.io.Exit;
import dev.rocmbitcode.io.Processes;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The order in which installs are looked for. */
final class Places {
    private final ToolchainRequest request;
    private final Disk disk;
    private final Processes processes;

    Places(ToolchainRequest request, Disk disk, Processes processes) {
        this.request = request;
        this.disk = disk;
        this.processes = processes;
    }

    List<Place> inOrder() {
        if (request.rocmPath() != null) {
            return List.of(folder("rocmPath", true, request.rocmPath()));
        }
        if (request.declaredRoot() != null) {
            return List.of(folder("toolchains.xml", true, request.declaredRoot()));
        }
        for (String name : ToolchainRequest.ROOT_VARIABLES) {
            Optional<String> value = request.variable(name);
            if (value.isPresent()) {
                return List.of(folder(name, true, Path.of(value.get()).toAbsolutePath()));
            }
        }
        List<Place> places = new ArrayList<>();
        Optional.ofNullable(request.overrides().get(Tool.CLANG))
                .flatMap(disk::locate)
                .ifPresent(clang -> places.add(above("the clang parameter", clang)));
        if (request.llvmPath() != null) {
            places.add(above("llvmPath", request.llvmPath()));
        }
        for (String name : List.of("amdclang++", "clang++", "hipcc")) {
            disk.onPath(name).forEach(program -> places.add(above(name + " on PATH", program)));
        }
        disk.onPath("rocm-sdk").forEach(sdk -> places.add(new Place("rocm-sdk on PATH", false, sdk, () -> ask(sdk))));
        Path opt = request.system().resolve("opt");
        places.add(folder("the default location", false, opt.resolve("rocm")));
        disk.newestFirst(opt, "rocm-.*").forEach(root -> places.add(folder("the newest in " + opt, false, root)));
        request.variable("CONDA_PREFIX")
                .ifPresent(prefix -> places.add(folder("CONDA_PREFIX", false, Path.of(prefix))));
        places.add(folder("the distribution's packages", false, request.system().resolve("usr")));
        return places;
    }

    private Place folder(String origin, boolean named, Path folder) {
        return new Place(origin, named, folder, () -> within(folder));
    }

    /** TheRock's packages keep the install one level down, and an old HIP_PATH ends one level too deep. */
    private List<Path> within(Path folder) {
        List<Path> roots = new ArrayList<>();
        if (folder.endsWith("hip") && folder.getParent() != null) {
            roots.add(folder.getParent());
        }
        roots.addAll(List.of(folder, folder.resolve("core")));
        roots.addAll(disk.newestFirst(folder, "core-.*"));
        return roots.stream().filter(this::isRoot).toList();
    }

    /** The path as written comes first: an install may link to an LLVM that lives outside it. */
    private Place above(String origin, Path start) {
        return new Place(
                origin,
                false,
                start,
                () -> Stream.of(start, Disk.real(start))
                        .flatMap(path -> firstRootAbove(path).stream())
                        .distinct()
                        .toList());
    }

    private Optional<Path> firstRootAbove(Path start) {
        Path folder = start;
        while (folder != null && !isRoot(folder)) {
            folder = folder.getParent();
        }
        return Optional.ofNullable(folder);
    }

    private List<Path> ask(Path sdk) {
        try {
            Exit exit = processes.run(List.of(sdk.toString(), "path", "--root"), Map.of());
            Optional<String> answer = exit.output().strip().lines().reduce((first, last) -> last);
            return exit.succeeded() && answer.isPresent() ? within(Path.of(answer.get())) : List.of();
        } catch (IOException cannotRun) {
            return List.of();
        }
    }

    private boolean isRoot(Path folder) {
        return disk.isFile(folder.resolve("include/hip/hip_runtime.h"));
    }
}
