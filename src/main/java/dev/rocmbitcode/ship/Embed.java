package dev.rocmbitcode.ship;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.rocmbitcode.context.PublishedFile;
import dev.rocmbitcode.engine.Action;
import dev.rocmbitcode.engine.Scope;
import dev.rocmbitcode.error.BuildException;
import dev.rocmbitcode.library.Processors;
import dev.rocmbitcode.library.Variant;
import dev.rocmbitcode.plan.GraphExtension;
import dev.rocmbitcode.plan.Pipeline;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;
import java.util.stream.Stream;
import org.apache.commons.text.StringEscapeUtils;

/**
 * Puts the finished files among a Java project's classes, and writes a class for each library that picks among them.
 *
 * @param classes the root of the class path
 * @param sources the root of the generated sources
 */
public record Embed(Pipeline pipeline, String javaPackage, Path classes, Path sources) implements GraphExtension {

    @Override
    public List<Scope> scopes() {
        String folder = javaPackage.replace('.', '/') + "/";
        Map<String, StringJoiner> tables = new LinkedHashMap<>();
        requireDistinctClasses();
        List<Action> actions = new ArrayList<>();
        for (PublishedFile file : pipeline.published()) {
            Variant variant = file.variant();
            actions.add(Action.copy(
                            "embed " + variant.fileName(), file.file(), classes.resolve(folder + variant.fileName()))
                    .is(Action.Trait.PUBLISHED));
            tables.computeIfAbsent(className(file.library().name()), name -> new StringJoiner(",\n"))
                    .add("            {\"" + variant.target() + "\", \"" + variant.version() + "\", \""
                            + StringEscapeUtils.escapeJava(variant.fileName()) + "\"}");
        }
        String template = template();
        tables.forEach((name, table) -> actions.add(Action.write(
                "write " + name + ".java",
                template.replace("@PACKAGE@", javaPackage)
                        .replace("@CLASS@", name)
                        .replace("@FAMILIES@", families())
                        .replace("@VARIANTS@", table.toString()),
                sources.resolve(folder + name + ".java"))));
        return List.of(new Scope("embed", actions));
    }

    private static String template() {
        try (InputStream in = requireNonNull(Embed.class.getResourceAsStream("Bitcode.java.template"))) {
            return new String(in.readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void requireDistinctClasses() {
        Map<String, String> libraries = new HashMap<>();
        for (PublishedFile file : pipeline.published()) {
            String library = file.library().name();
            String other = libraries.putIfAbsent(className(library), library);
            if (other != null && !other.equals(library)) {
                throw new BuildException("The libraries '" + other + "' and '" + library + "' would both get the Java"
                        + " class " + javaPackage + "." + className(library) + ". Give them names that differ in more"
                        + " than punctuation.");
            }
        }
    }

    private static String families() {
        return Processors.FAMILIES.stream()
                .map(family ->
                        "            {\"" + family.generic() + "\", \"" + String.join("|", family.members()) + "\"}")
                .collect(joining(",\n"));
    }

    /** {@code WaveMathBitcode} for {@code wave-math}. */
    private static String className(String library) {
        String words = Stream.of(library.split("[^A-Za-z0-9]+", -1))
                .filter(word -> !word.isEmpty())
                .map(word -> word.substring(0, 1).toUpperCase(Locale.ROOT) + word.substring(1))
                .collect(joining());
        return (words.matches("\\d.*") ? "_" : "") + words + "Bitcode";
    }
}
