package dev.rocmbitcode.maven.session;

import dev.rocmbitcode.base.error.BuildException;
import dev.rocmbitcode.build.config.Values;
import dev.rocmbitcode.model.bundle.Manifest;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.maven.execution.ProjectDependencyGraph;
import org.apache.maven.plugin.MojoExecution;
import org.apache.maven.project.MavenProject;
import org.codehaus.plexus.util.xml.Xpp3Dom;

/** Tells the modules of one Maven run where each other's libraries are, without a jar and without an install. */
public record Reactor(MavenModule module) {
    public static final String TYPE = "rocm-bitcode";

    /** Notes that this module's libraries are finished. */
    void finished(Path output) {
        built().putIfAbsent(module.project().getId(), output);
    }

    Optional<MavenProject> find(String groupId, String artifactId, String version) {
        return module.session().getAllProjects().stream()
                .filter(project -> project.getGroupId().equals(groupId)
                        && project.getArtifactId().equals(artifactId)
                        && project.getVersion().equals(version))
                .findFirst();
    }

    /** Whether a module of this run depends on this one's libraries, and no goal has finished them yet. */
    public boolean awaitsLibraries() {
        return !built().containsKey(module.project().getId())
                && isNeededBy(module.session().getProjects());
    }

    /** Whether any module depends on this one's libraries, also one that this run leaves out. */
    boolean hasDependents() {
        return isNeededBy(module.session().getAllProjects());
    }

    private boolean isNeededBy(List<MavenProject> projects) {
        MavenProject own = module.project();
        return projects.stream()
                .flatMap(project -> project.getDependencies().stream())
                .anyMatch(dependency -> dependency.getType().equals(TYPE)
                        && dependency.getGroupId().equals(own.getGroupId())
                        && dependency.getArtifactId().equals(own.getArtifactId()));
    }

    /** Whether this run builds a module, which -pl and -rf may have left out. */
    boolean builds(MavenProject project) {
        return module.session().getProjects().contains(project);
    }

    /** A module's output folder; empty if this run leaves it out and no earlier one has built it. */
    Optional<Path> outputOf(MavenProject project) {
        String id = project.getGroupId() + ":" + project.getArtifactId();
        if (builds(project)) {
            return Optional.of(Optional.ofNullable(built().get(project.getId()))
                    .orElseThrow(() -> new BuildException(module.project().getArtifactId() + " depends on " + id
                            + ", which is in this reactor and has built no libraries in this run. An installed copy could be"
                            + " stale, so none is taken. Give that module <packaging>rocm-bitcode</packaging> or bind the"
                            + " build goal there, and do not skip it.")));
        }
        Path output = configuredOutput(project);
        if (Files.isRegularFile(module.inputs().examine(output.resolve(Manifest.FILE_NAME)))) {
            module.infoOnce("Using " + id + " as it was last built, in " + output + "; add -am to build it too");
            return Optional.of(output);
        }
        module.warnOnce(
                id + " is a module that this run leaves out and that has not been built here, so it is taken from"
                        + " the repository, where it may be older than its sources. Add -am to build it.");
        return Optional.empty();
    }

    /**
     * The output folder of another module, read from its POM because Maven has configured no goal for it in this run.
     */
    public Path configuredOutput(MavenProject project) {
        MojoExecution execution = module.execution();
        Xpp3Dom configuration =
                project.getGoalConfiguration(execution.getGroupId(), execution.getArtifactId(), null, null);
        Xpp3Dom element = configuration == null ? null : configuration.getChild("outputDirectory");
        String name = "rocm.outputDirectory";
        String property = module.session()
                .getUserProperties()
                .getProperty(name, project.getProperties().getProperty(name));
        return Values.text(element == null ? property : element.getValue())
                .map(project.getBasedir().toPath()::resolve)
                .orElse(Path.of(project.getBuild().getDirectory(), "rocm-bitcode"));
    }

    /** The output folders of the modules whose libraries are finished. */
    public List<Path> finishedOutputs() {
        return List.copyOf(built().values());
    }

    /** The IDs of the modules of this run that must be built before this one, directly or not. */
    public List<String> upstream() {
        ProjectDependencyGraph graph = module.session().getProjectDependencyGraph();
        return graph == null
                ? List.of()
                : graph.getUpstreamProjects(module.project(), true).stream()
                        .map(MavenProject::getId)
                        .toList();
    }

    /** The POMs of the modules of this run, and those of their parents that Maven has read from the file system. */
    public Set<Path> poms() {
        Set<Path> poms = new LinkedHashSet<>();
        for (MavenProject project : module.session().getProjects()) {
            for (MavenProject above = project; above != null && above.getFile() != null; above = above.getParent()) {
                poms.add(above.getFile().toPath().normalize());
            }
        }
        return poms;
    }

    private Map<String, Path> built() {
        return module.sharedInRound("built", ConcurrentHashMap::new);
    }
}
