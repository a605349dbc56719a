package dev.rocmbitcode.maven.session;

import dev.rocmbitcode.llvm.toolchain.packed.ArtifactSource;
import java.io.IOException;
import java.nio.file.Path;
import org.eclipse.aether.DefaultRepositorySystemSession;
import org.eclipse.aether.RepositorySystem;
import org.eclipse.aether.RepositorySystemSession;
import org.eclipse.aether.artifact.DefaultArtifact;
import org.eclipse.aether.resolution.ArtifactRequest;
import org.eclipse.aether.resolution.ArtifactResolutionException;

/** Fetches jars from a module's repositories, or takes them from the reactor. */
public record MavenArtifacts(MavenModule module, RepositorySystem repositories) implements ArtifactSource {
    @Override
    public Path resolve(String coordinates, String classifier) throws IOException {
        return resolve(module.session().getRepositorySession(), coordinates, classifier);
    }

    /** Never takes a module of the reactor, even one that still has that version. */
    Path resolvePublished(String coordinates, String classifier) throws IOException {
        return resolve(
                new DefaultRepositorySystemSession(module.session().getRepositorySession()).setWorkspaceReader(null),
                coordinates,
                classifier);
    }

    private Path resolve(RepositorySystemSession session, String coordinates, String classifier) throws IOException {
        String[] parts = coordinates.split(":", -1);
        ArtifactRequest request = new ArtifactRequest(
                new DefaultArtifact(parts[0], parts[1], classifier, "jar", parts[2]),
                module.project().getRemoteProjectRepositories(),
                null);
        try {
            return repositories
                    .resolveArtifact(session, request)
                    .getArtifact()
                    .getFile()
                    .toPath();
        } catch (ArtifactResolutionException e) {
            throw new IOException(e.getMessage(), e);
        }
    }
}
