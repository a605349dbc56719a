package dev.rocmbitcode.maven.goal;

import dev.rocmbitcode.base.error.BuildException;
import dev.rocmbitcode.base.error.Spelling;
import dev.rocmbitcode.build.config.LibraryConfig;
import dev.rocmbitcode.maven.session.Expressions;
import java.lang.reflect.Field;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.codehaus.plexus.component.configurator.ComponentConfigurationException;
import org.codehaus.plexus.component.configurator.converters.composite.ObjectWithFieldsConverter;
import org.codehaus.plexus.component.configurator.converters.lookup.DefaultConverterLookup;
import org.codehaus.plexus.configuration.PlexusConfiguration;
import org.jspecify.annotations.Nullable;

/** Gathers the parameters of {@link PerLibraryMojo}, at the top level and in each {@code <library>}. */
final class LibraryParameters {
    private final Map<String, Field> fields = new HashMap<>();
    private final Expressions expressions;

    LibraryParameters(Expressions expressions) {
        this.expressions = expressions;
        for (Field field : PerLibraryMojo.class.getDeclaredFields()) {
            field.setAccessible(true);
            fields.put(field.getName(), field);
        }
    }

    /**
     * One configuration for each child of {@code <libraries>}, or a single one of the top-level values if it has none.
     */
    List<LibraryConfig> read(LibraryMojo mojo, @Nullable PlexusConfiguration libraries) {
        Map<String, Object> topLevel = values(mojo);
        if (libraries == null || libraries.getChildCount() == 0) {
            return List.of(LibraryConfig.of(topLevel));
        }
        return Stream.of(libraries.getChildren())
                .map(library -> new LibraryConfig(values(configured(library)), topLevel))
                .toList();
    }

    /**
     * Fills a spare mojo from a {@code <library>} with Maven's converters, so that the element is parsed as top-level parameters
     * are.
     */
    private LibraryMojo configured(PlexusConfiguration library) {
        for (PlexusConfiguration element : library.getChildren()) {
            if (!fields.containsKey(element.getName())) {
                throw new BuildException("<" + element.getName() + "> is not a parameter of a <library>."
                        + Spelling.hint(element.getName(), fields.keySet())
                        + " One that concerns the whole module goes in the plugin's own <configuration>.");
            }
        }
        LibraryMojo spare = new BuildMojo();
        try {
            new ObjectWithFieldsConverter()
                    .processConfiguration(
                            new DefaultConverterLookup(),
                            spare,
                            LibraryMojo.class.getClassLoader(),
                            library,
                            expressions.evaluator());
        } catch (ComponentConfigurationException e) {
            throw new BuildException("A <library> cannot be read: " + e.getMessage(), e);
        }
        return spare;
    }

    private Map<String, Object> values(LibraryMojo mojo) {
        Map<String, Object> values = new HashMap<>();
        for (Field field : fields.values()) {
            try {
                Object value = field.get(mojo);
                if (value != null) {
                    values.put(field.getName(), value);
                }
            } catch (IllegalAccessException e) {
                throw new LinkageError(e.getMessage(), e);
            }
        }
        return values;
    }
}
