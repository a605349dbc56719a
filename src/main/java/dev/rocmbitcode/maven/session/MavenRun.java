package dev.rocmbitcode.maven.session;

import dev.rocmbitcode.base.io.Roots;
import dev.rocmbitcode.build.Session;
import dev.rocmbitcode.engine.Event;
import dev.rocmbitcode.engine.Graph;
import dev.rocmbitcode.engine.Listener;
import dev.rocmbitcode.engine.UserFiles;
import dev.rocmbitcode.model.bundle.Upstream;
import dev.rocmbitcode.pipeline.plan.Pipeline;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import org.eclipse.aether.RepositorySystem;

/** The Maven run, as one module's build sees it. */
public record MavenRun(MavenModule module, Path output, RepositorySystem repositories, Listener listener)
        implements Session {
    @Override
    public List<Upstream> dependencies() throws IOException {
        return DependencyResolver.resolve(module, repositories);
    }

    @Override
    public UserFiles.Neighbours neighbours() {
        return new OutputClaims(module, output);
    }

    @Override
    public AtomicBoolean splitFailed() {
        return module.sharedInRound("split failed " + output, AtomicBoolean::new);
    }

    @Override
    public void starting(Graph graph, Collection<Path> wanted, Roots roots) {
        new RunHistory(module, output).claim(graph, wanted, roots);
    }

    @Override
    public void ended(Pipeline pipeline, List<Event> events) throws IOException {
        new RunHistory(module, output).record(pipeline, events);
    }

    @Override
    public void finished() {
        new Reactor(module).finished(output);
        new Artifacts(module).offerFolder(output);
    }
}
