package dev.rocmbitcode.maven.session;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.rocmbitcode.base.error.BuildException;
import dev.rocmbitcode.base.error.Spelling;
import dev.rocmbitcode.build.config.LibraryConfig;
import dev.rocmbitcode.build.config.Switch;
import dev.rocmbitcode.build.config.Values;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.apache.maven.plugin.MojoExecution;
import org.apache.maven.plugin.descriptor.MojoDescriptor;
import org.apache.maven.plugin.descriptor.Parameter;
import org.codehaus.plexus.util.xml.Xpp3Dom;

/** Finds in the configuration, as written, the mistakes that Maven turns into nulls or passes over in silence. */
public final class ConfigurationCheck {
    private static final Set<String> CHILDREN_ONLY = Set.of(
            "defines",
            "publicDefines",
            "compilerArguments",
            "hostCompilerArguments",
            "hostLinkerArguments",
            "testLinkerArguments",
            "arguments",
            "includes",
            "excludes",
            "includeDirectories",
            "prebuilt");
    private static final Set<String> READ_WHEN_DISABLED =
            Set.of("language", "directory", "includes", "excludes", "sourceSets");

    /** The lists whose entries are made of elements, each with an example of an entry. */
    private static final Map<String, String> COMPOUND = Map.of(
            "budgets",
            "<budget><vgprs>64</vgprs></budget>",
            "configuredHeaders",
            "<configuredHeader><template>config.h.in</template></configuredHeader>",
            "consumers",
            "<consumer><name>triton</name></consumer>",
            "libraries",
            "<library><name>wave</name></library>",
            "programs",
            "<program><name>sort</name></program>",
            "publicHeaders",
            "<fileSet><directory>include</directory></fileSet>",
            "replacements",
            "<replacement><pattern>old</pattern><with>new</with></replacement>",
            "sourceSets",
            "<sourceSet><directory>src/extra</directory></sourceSet>");

    private final MavenModule module;
    private final MojoExecution execution;

    public ConfigurationCheck(MavenModule module) {
        this.module = module;
        this.execution = module.execution();
    }

    public void run() {
        Xpp3Dom configuration = execution.getConfiguration();
        for (Parameter parameter : execution.getMojoDescriptor().getParameters()) {
            Xpp3Dom element = configuration.getChild(parameter.getName());
            if (element != null && parameter.isEditable()) {
                // Where the POM does not set a parameter, Maven fills in the parameter's own property expression.
                String expression = requireNonNullElse(parameter.getExpression(), "");
                boolean fromProperty = expression.equals(element.getValue());
                if (!fromProperty
                        || element.getChildCount() > 0
                        || module.expressions().evaluate(expression) != null) {
                    check(element, parameter.getName(), true);
                }
                if (parameter.getName().equals("libraries")) {
                    Stream.of(element.getChildren())
                            .flatMap(library -> Stream.of(library.getChildren()))
                            .forEach(written -> warnIfHidden(written, "rocm." + written.getName()));
                } else if (!fromProperty && !expression.isEmpty()) {
                    warnIfHidden(element, expression.substring(2, expression.length() - 1));
                }
            }
        }
        List<Parameter> ofAllGoals = new ArrayList<>();
        for (MojoDescriptor goal :
                execution.getMojoDescriptor().getPluginDescriptor().getMojos()) {
            ofAllGoals.addAll(goal.getParameters());
        }
        warnOfUnknownParameters(ofAllGoals);
        warnOfUnknownProperties(ofAllGoals);
    }

    /** Warns about -DGPU_TARGETS, which CMake users type but which has no effect unless the POM passes it on. */
    public void warnOfUnreadTargets(LibraryConfig library) {
        String typed = module.session().getUserProperties().getProperty("GPU_TARGETS", "");
        if (!typed.isBlank() && !Values.words(List.of(typed)).equals(library.words("gpuTargets"))) {
            module.warnOnce("-DGPU_TARGETS=" + typed + " is not read. Write -Drocm.gpuTargets=" + typed + ".");
        }
    }

    private void check(Xpp3Dom element, String path, boolean enabled) {
        Xpp3Dom toggle = element.getChild("enabled");
        boolean on = enabled
                && (toggle == null
                        || Switch.isOn(module.expressions().evaluate(requireNonNullElse(toggle.getValue(), ""))));
        for (Xpp3Dom child : element.getChildren()) {
            boolean isSet = element.getName().equals("sourceSet");
            if (!child.getName().equals("enabled") && (on || !isSet || READ_WHEN_DISABLED.contains(child.getName()))) {
                check(child, path + "/" + child.getName(), on);
            }
        }
        String text = element.getChildCount() == 0 ? element.getValue() : null;
        if (text == null) {
            return;
        }
        Optional<String> unresolved = module.expressions().unresolved(text);
        boolean optional =
                path.matches(".*includeDirectories(/[^/]+)?") && unresolved.equals(Optional.of(text.strip()));
        if (unresolved.isPresent() && !optional) {
            throw new BuildException("<" + path + "> uses " + unresolved.get() + ", which is not set. Define it in"
                    + " <properties> or with -D, or write $" + unresolved.get() + " if it is meant as text.");
        }
        List<String> names = List.of(path.split("/", -1));
        for (String list : names.subList(Math.max(0, names.size() - 2), names.size())) {
            if (COMPOUND.containsKey(list) && !text.isBlank()) {
                throw new BuildException("<" + path + "> holds the text '" + text.strip() + "'. Write each entry of <"
                        + list + "> with elements, as in " + COMPOUND.get(list) + ".");
            }
        }
        if (CHILDREN_ONLY.contains(element.getName()) && text.strip().matches("(?s).*[,;\\s].*")) {
            throw new BuildException("<" + path + "> holds the text '" + text.strip()
                    + "', which could be one value or several. Put each value in a child element of its own.");
        }
    }

    private void warnIfHidden(Xpp3Dom written, String property) {
        String wanted =
                module.session().getUserProperties().getProperty(property, "").strip();
        String used = written.getChildCount() == 0
                ? module.expressions().evaluate(requireNonNullElse(written.getValue(), ""))
                : Stream.of(written.getChildren()).map(Xpp3Dom::getValue).collect(joining(","));
        if (!wanted.isEmpty() && !wanted.equals(used)) {
            module.warnOnce("-D" + property + "=" + wanted + " has no effect, because the POM sets <"
                    + written.getName() + "> to " + used + ". To let -D override it, set the property " + property
                    + " in the POM instead.");
        }
    }

    /**
     * Warns of misspelt properties. A project may have rocm.* properties of its own, so only near misses are reported.
     */
    private void warnOfUnknownProperties(List<Parameter> parameters) {
        Set<String> known = new HashSet<>();
        Set<String> elementsOnly = new HashSet<>();
        for (Parameter parameter : parameters) {
            String expression = parameter.getExpression();
            if (expression == null) {
                elementsOnly.add("rocm." + parameter.getName());
            } else {
                known.add(expression.substring(2, expression.length() - 1));
            }
        }
        Set<String> given = new TreeSet<>(module.session().getUserProperties().stringPropertyNames());
        given.addAll(module.project().getProperties().stringPropertyNames());
        for (String name : given) {
            if (elementsOnly.contains(name)) {
                module.warnOnce("The property " + name + " is not read. Use <" + name.substring("rocm.".length())
                        + "> in the POM.");
            } else if (name.startsWith("rocm.") && !name.startsWith("rocm.toolchain.") && !known.contains(name)) {
                Optional.of(Spelling.hint(name, known))
                        .filter(hint -> !hint.isEmpty())
                        .ifPresent(hint -> module.warnOnce("The property " + name + " is not read." + hint));
            }
        }
    }

    /** Warns of parameters that no goal has, which Maven 3.8 ignores silently. */
    private void warnOfUnknownParameters(List<Parameter> parameters) {
        if (execution.getPlugin() == null || !(execution.getPlugin().getConfiguration() instanceof Xpp3Dom written)) {
            return;
        }
        Set<String> known = new HashSet<>();
        parameters.forEach(parameter -> known.add(parameter.getName()));
        for (Xpp3Dom element : written.getChildren()) {
            if (!known.contains(element.getName())) {
                module.warnOnce("<" + element.getName() + "> is not a parameter of this plugin, and is ignored."
                        + Spelling.hint(element.getName(), known));
            }
        }
    }
}
