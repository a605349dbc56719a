package dev.rocmbitcode.build.config;

import dev.rocmbitcode.base.error.BuildException;
import dev.rocmbitcode.model.library.ConfiguredHeader;
import dev.rocmbitcode.model.library.FileNames;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Makes the configured headers of a library from their templates. */
record ConfiguredHeaderReader(ModuleInfo module) {

    List<ConfiguredHeader> read(LibraryConfig config) throws IOException {
        Map<String, ConfiguredHeader> headers = new LinkedHashMap<>();
        for (ConfiguredHeaderElement element : config.elements("configuredHeaders", ConfiguredHeaderElement.class)) {
            ConfiguredHeader header = read(element);
            if (headers.put(header.name(), header) != null) {
                throw new BuildException(
                        "Two configured headers are named " + header.name() + ". Give each its own <name>.");
            }
        }
        return List.copyOf(headers.values());
    }

    private ConfiguredHeader read(ConfiguredHeaderElement element) throws IOException {
        Path template = module.paths()
                .optional(element.template)
                .orElseThrow(() ->
                        new BuildException("A <configuredHeader> has no <template>. Name a file such as config.h.in."));
        if (!Files.isRegularFile(module.inputs().examine(template))) {
            throw new BuildException("The template " + template
                    + " of a <configuredHeader> is not a file. Correct the path, which is relative to the project.");
        }
        module.inputs().file("the templates of configured headers", template);
        String name = FileNames.requireInside(
                "The name of a configured header",
                Values.text(element.name)
                        .orElse(String.valueOf(template.getFileName()).replaceFirst("(?i)\\.(in|cmake)$", "")));
        if (name.isEmpty()) {
            throw new BuildException("The <name> of the header that " + template
                    + " becomes names no file. Write one such as config.h.");
        }
        Set<String> asked = new TreeSet<>();
        CMakeTemplate text = new CMakeTemplate(
                template,
                variable -> {
                    asked.add(variable);
                    return variable(variable);
                },
                module.environment(),
                Values.isOn("atOnly", element.atOnly, false),
                Values.isOn("escapeQuotes", element.escapeQuotes, false));
        String bytes = text.configure();
        if (!text.unset().isEmpty()) {
            module.notices()
                    .warnOnce(template.getFileName() + " uses " + String.join(", ", text.unset())
                            + ", for which no property is set, so " + name
                            + " has nothing there. Set each in <properties>, even if to nothing.");
        }
        return new ConfiguredHeader(name, template, List.copyOf(asked), bytes);
    }

    /** A property, or else one of the variables that CMake's project() sets. */
    private Optional<String> variable(String name) {
        return module.properties()
                .apply(name)
                .or(() -> projectVariable(name.replaceFirst(
                        "^(CMAKE_PROJECT|" + Pattern.quote(module.name()) + "(?=_VERSION))", "PROJECT")));
    }

    private Optional<String> projectVariable(String name) {
        Optional<String> version = module.properties()
                .apply("project.version")
                .map(text -> text.replaceFirst("[^\\d.].*", "").replaceFirst("\\.$", ""));
        int part = Stream.of("MAJOR", "MINOR", "PATCH", "TWEAK")
                .map("PROJECT_VERSION_"::concat)
                .toList()
                .indexOf(name);
        return switch (name) {
            case "PROJECT_NAME" -> Optional.of(module.name());
            case "PROJECT_VERSION" -> version;
            default -> version.filter(text -> part >= 0).map(text -> (text + "....").split("\\.", -1)[part]);
        };
    }
}
