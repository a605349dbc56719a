package dev.rocmbitcode.maven.session;

import static java.util.Objects.requireNonNullElse;

import dev.rocmbitcode.base.error.BuildException;
import dev.rocmbitcode.model.bundle.Bundle;
import dev.rocmbitcode.model.bundle.Upstream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.maven.artifact.Artifact;
import org.apache.maven.model.Dependency;
import org.apache.maven.project.MavenProject;
import org.codehaus.plexus.util.SelectorUtils;
import org.eclipse.aether.RepositorySystem;
import org.jspecify.annotations.Nullable;

/**
 * Opens the bundles that a module depends on. Maven works out the graph, and only its bitcode is fetched: a goal on the
 * command line should not fail for a Java module that has not been compiled.
 */
final class DependencyResolver {
    private final MavenModule module;
    private final RepositorySystem repositories;
    private final Reactor reactor;
    private final Map<String, Upstream> found = new LinkedHashMap<>();

    private record Wanted(String groupId, String artifactId, String version, String classifier, Upstream.Scope scope) {}

    private DependencyResolver(MavenModule module, RepositorySystem repositories) {
        this.module = module;
        this.repositories = repositories;
        this.reactor = new Reactor(module);
    }

    static List<Upstream> resolve(MavenModule module, RepositorySystem repositories) throws IOException {
        Deque<Wanted> pending = new ArrayDeque<>();
        for (Artifact artifact : module.project().getArtifacts()) {
            if (artifact.getType().equals(Reactor.TYPE)) {
                pending.add(new Wanted(
                        artifact.getGroupId(),
                        artifact.getArtifactId(),
                        artifact.getBaseVersion(),
                        requireNonNullElse(artifact.getClassifier(), ""),
                        scope(artifact.getScope())));
            }
        }
        DependencyResolver resolver = new DependencyResolver(module, repositories);
        module.project().getDependencies().forEach(resolver::requireType);
        while (!pending.isEmpty()) {
            resolver.open(pending.remove(), pending);
        }
        return List.copyOf(resolver.found.values());
    }

    private void requireType(Dependency dependency) {
        if (dependency.getType().equals("jar")
                && reactor.find(dependency.getGroupId(), dependency.getArtifactId(), dependency.getVersion())
                        .filter(project -> project.getPackaging().equals(Reactor.TYPE))
                        .isPresent()) {
            throw new BuildException(
                    module.project().getArtifactId() + " depends on the bitcode module " + dependency.getArtifactId()
                            + " as if it were a Java library. Add <type>rocm-bitcode</type> to the dependency.");
        }
    }

    private void open(Wanted wanted, Deque<Wanted> pending) throws IOException {
        String key = wanted.groupId + ":" + wanted.artifactId;
        if (found.containsKey(key)) {
            return;
        }
        Optional<MavenProject> sibling = reactor.find(wanted.groupId, wanted.artifactId, wanted.version);
        Path location = sibling.flatMap(reactor::outputOf).orElseGet(() -> fetch(wanted));
        found.put(key, new Upstream(new Bundle(key + ":" + wanted.version, location), wanted.scope));
        // Follow the dependencies of a module that -pl or -rf leaves out here, because Maven 3 looks for its POM in the
        // repository and may find none.
        for (Dependency next : sibling.filter(project -> !reactor.builds(project))
                .map(MavenProject::getDependencies)
                .orElse(List.of())) {
            if (next.getType().equals(Reactor.TYPE)
                    && !next.isOptional()
                    && scope(next.getScope()).isLinked()
                    && !isExcluded(next)) {
                pending.add(new Wanted(
                        next.getGroupId(),
                        next.getArtifactId(),
                        next.getVersion(),
                        requireNonNullElse(next.getClassifier(), ""),
                        wanted.scope == Upstream.Scope.COMPILE ? scope(next.getScope()) : wanted.scope));
            }
        }
    }

    private boolean isExcluded(Dependency dependency) {
        return module.project().getDependencies().stream()
                .flatMap(direct -> direct.getExclusions().stream())
                .anyMatch(exclusion -> SelectorUtils.match(exclusion.getGroupId(), dependency.getGroupId())
                        && SelectorUtils.match(exclusion.getArtifactId(), dependency.getArtifactId()));
    }

    private Path fetch(Wanted wanted) {
        try {
            return new MavenArtifacts(module, repositories)
                    .resolve(wanted.groupId + ":" + wanted.artifactId + ":" + wanted.version, wanted.classifier);
        } catch (IOException e) {
            throw new BuildException(
                    "A bitcode dependency of " + module.project().getArtifactId() + " cannot be had. Install or"
                            + " deploy it, or build it in the same reactor. " + e.getMessage(),
                    e);
        }
    }

    private static Upstream.Scope scope(@Nullable String scope) {
        return switch (requireNonNullElse(scope, "")) {
            case "runtime" -> Upstream.Scope.RUNTIME;
            case "provided", "system" -> Upstream.Scope.PROVIDED;
            case "test" -> Upstream.Scope.TEST;
            default -> Upstream.Scope.COMPILE;
        };
    }
}
