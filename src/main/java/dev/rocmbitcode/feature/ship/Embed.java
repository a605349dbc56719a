package dev.rocmbitcode.feature.ship;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.rocmbitcode.base.error.BuildException;
import dev.rocmbitcode.base.io.Resources;
import dev.rocmbitcode.engine.Action;
import dev.rocmbitcode.engine.Scope;
import dev.rocmbitcode.model.bundle.Manifest;
import dev.rocmbitcode.model.bundle.Upstream;
import dev.rocmbitcode.model.library.Library;
import dev.rocmbitcode.model.library.Processors;
import dev.rocmbitcode.model.library.Variant;
import dev.rocmbitcode.pipeline.context.UpstreamBundles;
import dev.rocmbitcode.pipeline.plan.GraphExtension;
import dev.rocmbitcode.pipeline.plan.Pipeline;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.text.StringEscapeUtils;

/**
 * Puts the finished files among a Java project's classes, and writes a class for each library that picks among them.
 *
 * @param module names the folder of the headers and the manifest, as several modules may share a Java package
 * @param classes the root of the class path
 * @param sources the root of the generated sources
 */
public record Embed(Pipeline pipeline, String module, String javaPackage, Path classes, Path sources)
        implements GraphExtension {

    @Override
    public List<Scope> scopes() {
        requireDistinctClasses();
        String folder = javaPackage.replace('.', '/') + "/";
        SortedMap<String, Path> headers = headers();
        SortedMap<String, Path> resources = new TreeMap<>(Map.of(
                module + "/" + Manifest.FILE_NAME, pipeline.context().layout().manifest()));
        headers.forEach((name, file) -> resources.put(module + "/include/" + name, file));
        pipeline.published().forEach(file -> resources.put(file.variant().fileName(), file.file()));
        pipeline.codeObjects()
                .forEach(
                        loadable -> resources.put(String.valueOf(loadable.file().getFileName()), loadable.file()));

        List<Action> actions = new ArrayList<>();
        resources.forEach((name, file) -> actions.add(Action.copy("embed " + name, file, classes.resolve(folder + name))
                .is(Action.Trait.PUBLISHED)));
        for (Library library : pipeline.libraries()) {
            String name = className(library.name()) + ".java";
            actions.add(
                    Action.write("write " + name, source(library, headers.keySet()), sources.resolve(folder + name)));
        }
        return List.of(new Scope("embed", actions));
    }

    /** The public headers, with those of the dependencies, which they may include. The first of a name wins, as for clang. */
    private SortedMap<String, Path> headers() {
        SortedMap<String, Path> headers = new TreeMap<>();
        pipeline.headerNames()
                .forEach(name ->
                        headers.put(name, pipeline.context().layout().include().resolve(name)));
        UpstreamBundles visible = pipeline.context().dependencies().only(Upstream.Scope::givesHeaders);
        for (Upstream upstream : visible.upstreams()) {
            upstream.bundle()
                    .manifest()
                    .headers()
                    .forEach(name -> headers.putIfAbsent(name, visible.unpacked(upstream, "include/" + name)));
        }
        return headers;
    }

    private String source(Library library, Set<String> headers) {
        Map<String, String> parts = Map.of(
                "PACKAGE", javaPackage,
                "CLASS", className(library.name()),
                "MODULE", literal(module),
                "HEADERS",
                        headers.stream().map(name -> "        " + literal(name)).collect(joining(",\n")),
                "FAMILIES",
                        table(Processors.FAMILIES.stream()
                                .map(family -> List.of(family.generic(), String.join("|", family.members())))),
                "VARIANTS", table(library.variants().stream().map(variant -> row(library, variant))),
                "CODE_OBJECTS",
                        table(pipeline.codeObjects().stream()
                                .filter(loadable -> loadable.library().name().equals(library.name()))
                                .map(loadable -> List.of(
                                        loadable.id(),
                                        loadable.version(),
                                        loadable.file().getFileName()))));
        return Pattern.compile("@([A-Z_]+)@")
                .matcher(Resources.text(Embed.class, "Bitcode.java.template"))
                .replaceAll(match -> Matcher.quoteReplacement(requireNonNull(parts.get(match.group(1)))));
    }

    private List<Object> row(Library library, Variant variant) {
        List<Object> row = new ArrayList<>(List.of(variant.target(), variant.version(), variant.fileName()));
        row.addAll(pipeline.context()
                .dependencies()
                .only(Upstream.Scope::givesHeaders)
                .all(variant.platform(), Manifest.Bitcode::publicDefines));
        row.addAll(library.publicDefines(variant.target()));
        return row;
    }

    private static String table(Stream<List<?>> rows) {
        return rows.map(row -> row.stream().map(Embed::literal).collect(joining(", ", "        {", "}")))
                .collect(joining(",\n"));
    }

    private static String literal(Object text) {
        return '"' + StringEscapeUtils.escapeJava(text.toString()) + '"';
    }

    private void requireDistinctClasses() {
        Map<String, String> libraries = new HashMap<>();
        for (String library : pipeline.libraries().stream().map(Library::name).toList()) {
            String other = libraries.putIfAbsent(className(library), library);
            if (other != null) {
                throw new BuildException("The libraries '" + other + "' and '" + library + "' would both get the Java"
                        + " class " + javaPackage + "." + className(library) + ". Give them names that differ in more"
                        + " than punctuation.");
            }
        }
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
