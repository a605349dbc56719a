package dev.rocmbitcode.maven.session;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rocmbitcode.base.error.BuildException;
import dev.rocmbitcode.base.io.AtomicFiles;
import dev.rocmbitcode.base.io.Locations;
import dev.rocmbitcode.build.config.DefaultFolders;
import dev.rocmbitcode.engine.Action;
import dev.rocmbitcode.engine.Engine;
import dev.rocmbitcode.engine.UserFiles;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.maven.project.MavenProject;

/**
 * Keeps modules out of each other's output folders and files. Within a Maven run, each module registers what it writes.
 * Between runs, a file in the output folder names its owner.
 */
public record OutputClaims(MavenModule module, Path output) implements UserFiles.Neighbours {
    /**
     * The conventional source folders of the other modules. A module that runs later has not declared its real inputs
     * yet.
     */
    @Override
    public List<UserFiles.Selection> inputs() {
        List<UserFiles.Selection> all = new ArrayList<>();
        for (MavenProject other : otherModules()) {
            for (String folder : DefaultFolders.ALL) {
                all.add(new UserFiles.Selection(
                        "the files in " + folder + " of " + other.getArtifactId(),
                        other.getBasedir().toPath().resolve(folder),
                        name -> true));
            }
        }
        return all;
    }

    @Override
    public List<Path> searched() {
        String plugin =
                module.execution().getMojoDescriptor().getPluginDescriptor().getPluginLookupKey();
        List<Path> folders = new ArrayList<>();
        for (MavenProject other : otherModules()) {
            folders.addAll(ConfiguredFolders.of(other, plugin));
        }
        // A module may be told to search another's output folder, whose files are still that other module's to change.
        folders.removeIf(folder -> folder.startsWith(module.buildDirectory())
                || module.buildDirectory().startsWith(folder));
        return folders;
    }

    private List<MavenProject> otherModules() {
        return module.session().getAllProjects().stream()
                .filter(other -> !other.equals(module.project()) && other.getBasedir() != null)
                .toList();
    }

    /** Fails if the output folder is another module's. */
    public void claimFolder() {
        String holder = folders()
                .putIfAbsent(new Locations().folder(output), module.project().getId());
        Optional<String> other =
                holder == null || holder.equals(module.project().getId()) ? earlierOwner() : Optional.of(holder);
        if (other.isPresent()) {
            throw new BuildException("The modules " + other.get() + " and "
                    + module.project().getId()
                    + " both have the outputDirectory " + output + ", and would delete each other's libraries. Give"
                    + " each its own, as a relative path does, and gather their files with rocm-bitcode:stage."
                    + (holder == null ? " If the first no longer uses the folder, delete it." : ""));
        }
    }

    /** Whether another module has built in the output folder. */
    public boolean isAnothers() {
        return earlierOwner().isPresent();
    }

    /**
     * The other module that last built in the output folder, if any. A module that was renamed or moved, or another
     * checkout of it, counts as the same module.
     */
    private Optional<String> earlierOwner() {
        List<String> owner = owner();
        boolean other = owner.size() == 3
                && !owner.get(0).equals(identity().get(0))
                && !owner.get(1).equals(identity().get(1))
                && new File(owner.get(1)).isDirectory();
        return other ? Optional.of(owner.get(2)) : Optional.empty();
    }

    private List<String> owner() {
        try {
            return Files.readAllLines(ownerFile());
        } catch (IOException absentOrDamaged) {
            return List.of();
        }
    }

    private List<String> identity() {
        MavenProject project = module.project();
        return List.of(
                project.getGroupId() + ":" + project.getArtifactId(),
                module.paths().project().toString(),
                project.getId());
    }

    private Path ownerFile() {
        return Engine.stateDirectory(output).resolve("owner");
    }

    @Override
    public void claim(List<Action> actions) throws IOException {
        if (module.session().getProjects().size() > 1) {
            claimFiles(actions);
        }
        try {
            if (!owner().equals(identity())) {
                AtomicFiles.write(ownerFile(), String.join("\n", identity()).getBytes(UTF_8));
            }
        } catch (IOException unwritable) {
            // The build will hit the same error itself, and must get far enough to remove its outdated libraries.
        }
    }

    /**
     * Fails if another module writes the same file, unless both copy the same bytes, as with a licence or a common
     * header.
     */
    private void claimFiles(List<Action> actions) throws IOException {
        String id = module.project().getId();
        Locations locations = new Locations();
        Map<Path, Map.Entry<String, Path>> claimed = files();
        for (Action action : actions) {
            for (Path file : action.outputs()) {
                Map.Entry<String, Path> first = claimed.putIfAbsent(
                        locations.entry(file), Map.entry(id, action.original().orElse(file)));
                if (first != null && !first.getKey().equals(id) && !action.isCopyOf(first.getValue())) {
                    throw new BuildException("The modules " + first.getKey() + " and " + id
                            + " would write different files to " + file
                            + ". Rename one of the files, or give the modules different destinations.");
                }
            }
        }
    }

    @Override
    public boolean writes(Path entry) {
        Map.Entry<String, Path> first = files().get(entry);
        return first != null && !first.getKey().equals(module.project().getId());
    }

    /** The module that has each output folder. */
    private Map<Path, String> folders() {
        return module.shared("output folders", ConcurrentHashMap::new);
    }

    /** The first module to write each file, and where its content can be read. */
    private Map<Path, Map.Entry<String, Path>> files() {
        return module.sharedInRound("output files", ConcurrentHashMap::new);
    }
}
