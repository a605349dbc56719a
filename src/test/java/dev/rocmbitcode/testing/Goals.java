package dev.rocmbitcode.testing;

import dev.rocmbitcode.base.io.Sha256;
import java.io.File;
import java.io.IOException;
import java.io.Reader;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.apache.maven.artifact.DefaultArtifact;
import org.apache.maven.artifact.handler.DefaultArtifactHandler;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.lifecycle.internal.MojoDescriptorCreator;
import org.apache.maven.model.Plugin;
import org.apache.maven.plugin.AbstractMojo;
import org.apache.maven.plugin.MojoExecution;
import org.apache.maven.plugin.PluginParameterExpressionEvaluator;
import org.apache.maven.plugin.descriptor.MojoDescriptor;
import org.apache.maven.plugin.descriptor.Parameter;
import org.apache.maven.plugin.descriptor.PluginDescriptor;
import org.apache.maven.plugin.descriptor.PluginDescriptorBuilder;
import org.apache.maven.plugin.logging.Log;
import org.codehaus.plexus.classworlds.ClassWorld;
import org.codehaus.plexus.component.configurator.BasicComponentConfigurator;
import org.codehaus.plexus.configuration.xml.XmlPlexusConfiguration;
import org.codehaus.plexus.util.xml.Xpp3Dom;
import org.codehaus.plexus.util.xml.Xpp3DomBuilder;

/** Configures and runs goals with the plugin's real descriptor and Maven's own configurator, but in this JVM. */
public final class Goals {
    /** Each execution changes its descriptor, so each thread has its own. */
    private static final ThreadLocal<PluginDescriptor> DESCRIPTOR = ThreadLocal.withInitial(Goals::read);

    private static final File CODE = code();

    private Goals() {}

    /** A file that changes with the plugin's classes. It stands in for them, so that no build has to read them all. */
    private static File code() {
        try (Stream<Path> files = Files.walk(Path.of("target/classes"))) {
            Sha256 digest = new Sha256();
            for (Path file : files.filter(Files::isRegularFile).sorted().toList()) {
                digest.add(Sha256.of(file));
            }
            return Files.writeString(Path.of("target/test-plugin-digest"), digest.hex())
                    .toFile();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static PluginDescriptor descriptor() {
        return DESCRIPTOR.get();
    }

    private static PluginDescriptor read() {
        try (Reader in = Files.newBufferedReader(Path.of("target/classes/META-INF/maven/plugin.xml"))) {
            PluginDescriptor plugin = new PluginDescriptorBuilder().build(in);
            plugin.setPluginArtifact(artifact(plugin.getArtifactId(), "jar"));
            plugin.getPluginArtifact().setFile(CODE);
            return plugin;
        } catch (Exception e) {
            throw new IllegalStateException(e);
        }
    }

    static DefaultArtifact artifact(String artifactId, String type) {
        return new DefaultArtifact("test", artifactId, "1", "compile", type, null, new DefaultArtifactHandler(type));
    }

    static void execute(String goal, String configuration, MavenSession session, Log log) throws Exception {
        MojoDescriptor descriptor = descriptor().getMojo(goal);
        String xml = "<configuration>" + configuration + "</configuration>";
        Plugin plugin = new Plugin();
        plugin.setConfiguration(Xpp3DomBuilder.build(new StringReader(xml)));
        descriptor.getPluginDescriptor().setPlugin(plugin);

        Xpp3Dom written = Xpp3DomBuilder.build(new StringReader(xml));
        Xpp3Dom defaults = MojoDescriptorCreator.convert(descriptor);
        Xpp3Dom merged = new Xpp3Dom("configuration");
        for (Parameter parameter : descriptor.getParameters()) {
            String name = parameter.getName();
            Xpp3Dom element = Xpp3Dom.mergeXpp3Dom(written.getChild(name), defaults.getChild(name), true);
            if (element != null) {
                merged.addChild(element);
            }
        }
        MojoExecution execution = new MojoExecution(descriptor, "default-cli", MojoExecution.Source.CLI);
        execution.setConfiguration(merged);

        AbstractMojo mojo = Class.forName(descriptor.getImplementation())
                .asSubclass(AbstractMojo.class)
                .getConstructor()
                .newInstance();
        new BasicComponentConfigurator()
                .configureComponent(
                        mojo,
                        new XmlPlexusConfiguration(merged),
                        new PluginParameterExpressionEvaluator(session, execution),
                        new ClassWorld("test", Goals.class.getClassLoader()).getRealm("test"));
        mojo.setLog(log);
        mojo.execute();
    }
}
