package dev.rocmbitcode.maven.session;

import static java.util.Objects.requireNonNullElse;

import dev.rocmbitcode.base.error.BuildException;
import dev.rocmbitcode.build.config.Values;
import dev.rocmbitcode.engine.cache.Transport;
import java.io.IOException;
import java.net.URI;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongConsumer;
import java.util.stream.Stream;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.settings.Server;
import org.codehaus.plexus.util.xml.Xpp3Dom;
import org.eclipse.aether.DefaultRepositorySystemSession;
import org.eclipse.aether.RepositorySystem;
import org.eclipse.aether.RepositorySystemSession;
import org.eclipse.aether.repository.RemoteRepository;
import org.eclipse.aether.spi.connector.transport.GetTask;
import org.eclipse.aether.spi.connector.transport.PeekTask;
import org.eclipse.aether.spi.connector.transport.PutTask;
import org.eclipse.aether.spi.connector.transport.TransportListener;
import org.eclipse.aether.spi.connector.transport.Transporter;
import org.eclipse.aether.spi.connector.transport.TransporterProvider;
import org.eclipse.aether.transfer.NoTransporterException;
import org.jspecify.annotations.Nullable;

/** Reaches a server through Maven's own transport, so that the credentials and proxies in settings.xml apply. */
public final class MavenTransport implements Transport {
    private final RemoteRepository repository;
    private final MavenSession session;
    private final TransporterProvider provider;
    private @Nullable Transporter transporter;

    private interface Call {
        void on(Transporter transporter) throws Exception;
    }

    private MavenTransport(RemoteRepository repository, MavenSession session, TransporterProvider provider) {
        this.repository = repository;
        this.session = session;
        this.provider = provider;
    }

    public static MavenTransport to(
            String url,
            Optional<String> serverId,
            MavenSession session,
            RepositorySystem system,
            TransporterProvider provider) {
        if (url.matches("[^/]*//[^/]*@.*")) {
            throw new BuildException("remoteCache holds a user name or password, which would reach the log. Put them in"
                    + " a <server> in settings.xml, and name it with <remoteCacheServerId>.");
        }
        if (!url.matches("(?i)https?://[^/\\s]+\\S*")) {
            throw Values.invalid("remoteCache", url, "a URL that starts with http:// or https://.");
        }
        if (serverId.isPresent() && session.getSettings().getServer(serverId.get()) == null) {
            throw new BuildException("remoteCacheServerId is '" + serverId.get() + "', and settings.xml has no <server>"
                    + " with that ID. Add one, or unset the parameter.");
        }
        RemoteRepository plain =
                new RemoteRepository.Builder(serverId.orElse("rocm-bitcode-cache"), "default", url).build();
        // Unlike a repository for resolution, this one is not replaced by a mirror.
        return new MavenTransport(
                system.newDeploymentRepository(session.getRepositorySession(), plain), session, provider);
    }

    public String address() {
        return repository.getUrl();
    }

    @Override
    public boolean get(String name, Path target, LongConsumer progress) throws IOException {
        return found(open -> open.get(
                new GetTask(URI.create(name)).setDataFile(target.toFile()).setListener(reporting(progress))));
    }

    @Override
    public boolean exists(String name) throws IOException {
        return found(open -> open.peek(new PeekTask(URI.create(name))));
    }

    @Override
    public void put(String name, Path source, LongConsumer progress) throws IOException {
        if (!found(open -> open.put(
                new PutTask(URI.create(name)).setDataFile(source.toFile()).setListener(reporting(progress))))) {
            throw new IOException("it answers an upload with 404");
        }
    }

    private boolean found(Call call) throws IOException {
        Transporter open = open();
        try {
            call.on(open);
            return true;
        } catch (Exception e) {
            if (open.classify(e) == Transporter.ERROR_NOT_FOUND) {
                return false;
            }
            // The reason, such as a refused connection, is often in a cause.
            Set<String> reasons = new LinkedHashSet<>();
            for (Throwable cause = e; cause != null; cause = cause.getCause()) {
                reasons.add(requireNonNullElse(cause.getMessage(), cause.toString()));
            }
            throw new IOException(String.join(": ", reasons), e);
        }
    }

    private static TransportListener reporting(LongConsumer progress) {
        AtomicLong moved = new AtomicLong();
        return new TransportListener() {
            @Override
            public void transportProgressed(ByteBuffer data) {
                progress.accept(moved.addAndGet(data.remaining()));
            }
        };
    }

    /** Creates the transporter on the first request, so that an unchanged build does not pay for an HTTP client. */
    private synchronized Transporter open() throws IOException {
        if (transporter == null) {
            try {
                transporter = provider.newTransporter(withoutExpectContinue(), repository);
            } catch (NoTransporterException e) {
                throw new IOException(e.getMessage(), e);
            }
        }
        return transporter;
    }

    /**
     * Turns off Expect: 100-continue. Maven sends it before each upload and waits three seconds if the server ignores
     * it, as HTTP/1.0 servers do. Each of Maven's HTTP clients has its own switch for it.
     */
    private RepositorySystemSession withoutExpectContinue() {
        DefaultRepositorySystemSession copy = new DefaultRepositorySystemSession(session.getRepositorySession());
        for (String prefix : List.of("aether.connector.", "aether.transport.")) {
            copy.setConfigProperty(prefix + "http.expectContinue." + repository.getId(), "false");
            copy.setConfigProperty(prefix + "wagon.config." + repository.getId(), wagonConfiguration());
        }
        return copy;
    }

    /**
     * The configuration that turns off Expect: 100-continue in Maven 3.8's client. It keeps what the user's
     * {@code <server>} sets, such as headers.
     */
    private Xpp3Dom wagonConfiguration() {
        Xpp3Dom configuration = new Xpp3Dom("configuration");
        Server server = session.getSettings().getServer(repository.getId());
        if (server != null && server.getConfiguration() instanceof Xpp3Dom own) {
            Stream.of(own.getChildren())
                    // Maven reads this one itself.
                    .filter(element -> !element.getName().equals("wagonProvider"))
                    .forEach(element -> configuration.addChild(new Xpp3Dom(element)));
        }
        Xpp3Dom params = child(child(child(configuration, "httpConfiguration"), "put"), "params");
        Xpp3Dom property = new Xpp3Dom("property");
        child(property, "name").setValue("http.protocol.expect-continue");
        child(property, "value").setValue("%b,false");
        params.addChild(property);
        return configuration;
    }

    private static Xpp3Dom child(Xpp3Dom parent, String name) {
        if (parent.getChild(name) == null) {
            parent.addChild(new Xpp3Dom(name));
        }
        return parent.getChild(name);
    }

    @Override
    public synchronized void close() {
        if (transporter != null) {
            transporter.close();
            transporter = null;
        }
    }
}
