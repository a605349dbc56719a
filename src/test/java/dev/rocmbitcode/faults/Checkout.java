package dev.rocmbitcode.faults;

import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rocmbitcode.base.io.Sha256;
import dev.rocmbitcode.testing.Llvm;
import dev.rocmbitcode.testing.Project;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.codehaus.plexus.util.FileUtils;

/** A project that stages its libraries, with files of the user's own in its output folder and its prefix. */
final class Checkout {
    static final String OUTPUT = "target/rocm-bitcode";
    static final String PREFIX = "target/stage";

    private static final List<String> USERS_FILES = List.of(
            OUTPUT + "/notes.txt",
            OUTPUT + "/lib/libdemo_mine.bc",
            OUTPUT + "/include/demo/mine.h",
            OUTPUT + "/obj/demo/gfx1030/mine.bc",
            PREFIX + "/lib/libdemo_mine.bc",
            PREFIX + "/include/demo/mine.h");

    /** The state, the timings and a part of them that a kill cut short, and headers that are precompiled on demand. */
    private static final Pattern WORKING_FILES =
            Pattern.compile(OUTPUT + "/(\\.state/.*|trace\\.json|\\.\\w+\\.partial|obj/.*/pch/.*)");

    private final Project project;
    private Revision revision = Revision.FIRST;

    /** Checkouts in one temporary folder share their cache. */
    Checkout(Path temporary, String folder) throws IOException {
        project = new Project(temporary, folder, Llvm.any()).bare().property("rocm.jobs", 2);
        moveTo(revision);
        addUsersFiles();
    }

    Project project() {
        return project;
    }

    Revision revision() {
        return revision;
    }

    /** Touches only the files that differ, as a version control system does. */
    Checkout moveTo(Revision next) throws IOException {
        for (String name : revision.files().keySet()) {
            if (!next.files().containsKey(name)) {
                Files.delete(project.path("src/main/" + name));
            }
        }
        next.files().forEach((name, text) -> {
            String file = "src/main/" + name;
            if (!Files.exists(project.path(file)) || !project.read(file).equals(text)) {
                project.write(file, text);
            }
        });
        project.property("rocm.gpuTargets", next.targets());
        revision = next;
        return this;
    }

    void addUsersFiles() {
        USERS_FILES.forEach(name -> project.write(name, name));
    }

    /** Leaves only the user's files. Folders stay, because one may be a mount point. */
    void clean() throws IOException {
        for (Path file : filesIn(project.path("target"))) {
            if (!isUsers(file)) {
                Files.delete(file);
            }
        }
    }

    void emptyCache() throws IOException {
        FileUtils.deleteDirectory(project.path("../cache/v1").toFile());
    }

    boolean isUsers(Path file) {
        return USERS_FILES.stream().anyMatch(file::endsWith);
    }

    /** The digest of each file in the output folder and the prefix, but for the working files. */
    Map<String, String> tree() throws IOException {
        Map<String, String> digests = new TreeMap<>();
        for (String folder : List.of(OUTPUT, PREFIX)) {
            for (Path file : filesIn(project.path(folder))) {
                String name = project.path("").relativize(file).toString();
                if (!WORKING_FILES.matcher(name).matches()) {
                    digests.put(name, digest(file));
                }
            }
        }
        return digests;
    }

    private String digest(Path file) throws IOException {
        return file.endsWith("compile_commands.json")
                ? Sha256.of(
                        List.of(Files.readString(file).replace(project.path("").toString(), "")))
                : Sha256.of(file);
    }

    void assertUsersFilesAreIntact() {
        USERS_FILES.forEach(name -> assertThat(project.path(name)).hasContent(name));
    }

    /** Not Files.walk, which throws when a tool that outlived its build renames a file under it. */
    static List<Path> filesIn(Path folder) {
        return Stream.of(requireNonNullElse(folder.toFile().listFiles(), new File[0]))
                .sorted()
                .flatMap(file -> file.isDirectory() ? filesIn(file.toPath()).stream() : Stream.of(file.toPath()))
                .toList();
    }
}
