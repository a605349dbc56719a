package dev.rocmbitcode.config;

import dev.rocmbitcode.error.BuildException;
import dev.rocmbitcode.library.ConfiguredHeader;
import dev.rocmbitcode.library.FileNames;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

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
        CMakeTemplate text = new CMakeTemplate(
                template,
                this::variable,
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
        return new ConfiguredHeader(name, template, bytes);
    }

    /** A property, or else one of the variables that CMake's project() sets. */
    private Optional<String> variable(String name) {
        List<String> parts = List.of("_MAJOR", "_MINOR", "_PATCH", "_TWEAK");
        Optional<String> version = module.properties()
                .apply("project.version")
                .map(text -> text.replaceFirst("[^\\d.].*", "").replaceFirst("\\.$", ""));
        return module.properties().apply(name).or(() -> {
            if (name.equals("PROJECT_NAME")) {
                return Optional.of(module.name());
            }
            if (name.equals("PROJECT_VERSION")) {
                return version;
            }
            int part =
                    name.startsWith("PROJECT_VERSION") ? parts.indexOf(name.substring("PROJECT_VERSION".length())) : -1;
            return version.filter(text -> part >= 0).map(text -> (text + "....").split("\\.", -1)[part]);
        });
    }
}
