package dev.rocmbitcode.testing;

import java.io.Reader;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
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
    private Goals() {}

    public static PluginDescriptor descriptor() {
        try (Reader in = Files.newBufferedReader(Path.of("target/classes/META-INF/maven/plugin.xml"))) {
            PluginDescriptor plugin = new PluginDescriptorBuilder().build(in);
            plugin.setPluginArtifact(artifact(plugin.getArtifactId(), "jar"));
            plugin.getPluginArtifact().setFile(Path.of("target/classes").toFile());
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
