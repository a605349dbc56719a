package dev.rocmbitcode.maven.session;

import static java.util.Objects.requireNonNullElse;

import java.nio.file.Path;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.maven.artifact.Artifact;
import org.apache.maven.artifact.DefaultArtifact;
import org.apache.maven.artifact.handler.DefaultArtifactHandler;
import org.apache.maven.model.Plugin;
import org.apache.maven.project.MavenProject;

/** Gives a module's files to Maven, for other modules, install and deploy. */
public record Artifacts(MavenModule module) {

    public boolean isBitcodePackaging() {
        return module.project().getPackaging().equals(Reactor.TYPE);
    }

    /** The bundle's classifier: empty if the bundle is the module's main artifact, as when there is no other jar. */
    public String bundleClassifier() {
        return isBitcodePackaging() || module.project().getPackaging().equals("pom") ? "" : Reactor.TYPE;
    }

    /**
     * Lets the output folder stand for the bundle until that is packaged, as target/classes does for a jar. Otherwise a
     * reactor that stops at compile would fail, or take an installed copy. It is done only if the bundle will be
     * packaged, because install fails on a folder.
     */
    void offerFolder(Path output) {
        if ((isBitcodePackaging() || bindsPackage())
                && !withBundle().contains(module.project().getId())) {
            setBundle(output);
        }
    }

    private boolean bindsPackage() {
        Plugin plugin = module.project()
                .getPlugin(module.execution()
                        .getMojoDescriptor()
                        .getPluginDescriptor()
                        .getPluginLookupKey());
        return plugin != null
                && plugin.getExecutions().stream()
                        .anyMatch(bound -> bound.getGoals().contains("package") && !"none".equals(bound.getPhase()));
    }

    public void setBundle(Path file) {
        withBundle().add(module.project().getId());
        if (isBitcodePackaging()) {
            module.project().getArtifact().setFile(file.toFile());
        } else {
            attach("jar", bundleClassifier(), file);
        }
    }

    /** Attaches a file, or replaces the one that is attached already. */
    public void attach(String extension, String classifier, Path file) {
        MavenProject project = module.project();
        for (Artifact attached : project.getAttachedArtifacts()) {
            if (attached.getType().equals(extension)
                    && classifier.equals(requireNonNullElse(attached.getClassifier(), ""))) {
                attached.setFile(file.toFile());
                return;
            }
        }
        Artifact artifact = new DefaultArtifact(
                project.getGroupId(),
                project.getArtifactId(),
                project.getVersion(),
                null,
                extension,
                classifier,
                new DefaultArtifactHandler(extension));
        artifact.setFile(file.toFile());
        artifact.setResolved(true);
        project.addAttachedArtifact(artifact);
    }

    /** The modules whose bundle has been set in this run, to a jar or to their output folder. */
    private Set<String> withBundle() {
        return module.shared("bundles", ConcurrentHashMap::newKeySet);
    }
}
