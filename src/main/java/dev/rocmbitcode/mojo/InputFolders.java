package dev.rocmbitcode.mojo;

import static java.util.Objects.requireNonNull;

import dev.rocmbitcode.engine.UserFiles;
import dev.rocmbitcode.library.Library;
import dev.rocmbitcode.library.Platform;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.apache.maven.project.MavenProject;

/** Collects the folders that a goal takes inputs from, so that the engine can keep outputs out of them. */
final class InputFolders {
    private static final List<String> CONVENTIONAL =
            List.of("src/main/hip", "src/main/include", "src/main/host", "src/test/hip");

    private final List<UserFiles.Selection> selections = new ArrayList<>();

    /** The names that globs select in a folder, as {@link Globs#scan} gives them, of those that pass a filter. */
    List<String> scan(
            String what, Path folder, List<String> includes, List<String> excludes, Predicate<String> filter) {
        selections.add(new UserFiles.Selection(
                what + " in " + folder, folder, name -> filter.test(name) && Globs.selects(name, includes, excludes)));
        return Globs.scan(folder, includes, excludes).stream().filter(filter).toList();
    }

    /** Notes one file that must not be the build's own output. */
    void file(String what, Path file) {
        selections.add(new UserFiles.Selection(
                what, requireNonNull(file.getParent()), String.valueOf(file.getFileName())::equals));
    }

    UserFiles userFiles(MavenModule module, List<Library> libraries, Path output) {
        List<UserFiles.Selection> all = new ArrayList<>(selections);
        // A module that comes later in the run has not said yet what it reads.
        for (MavenProject other : module.session().getAllProjects()) {
            if (!other.equals(module.project()) && other.getBasedir() != null) {
                for (String folder : CONVENTIONAL) {
                    all.add(new UserFiles.Selection(
                            "the files in " + folder + " of " + other.getArtifactId(),
                            other.getBasedir().toPath().resolve(folder),
                            name -> true));
                }
            }
        }
        return new UserFiles(all, searched(module, libraries, output), new OutputClaims(module, output));
    }

    /** Only the project's own folders: one such as /usr/local/include is a usual place to install into. */
    private static List<Path> searched(MavenModule module, List<Library> libraries, Path output) {
        Path project = module.paths().project();
        Set<Path> folders = new LinkedHashSet<>();
        for (Library library : libraries) {
            for (Platform platform : library.platforms()) {
                folders.addAll(library.includeDirectories(platform.target()));
            }
        }
        folders.removeIf(folder -> !folder.startsWith(project)
                || folder.startsWith(module.buildDirectory())
                || folder.equals(project)
                || output.startsWith(folder));
        return List.copyOf(folders);
    }
}
