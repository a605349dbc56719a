package dev.rocmbitcode.pipeline.stage;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.rocmbitcode.base.error.BuildException;
import dev.rocmbitcode.engine.Action;
import dev.rocmbitcode.model.library.ConfiguredHeader;
import dev.rocmbitcode.model.library.HeaderSet;
import dev.rocmbitcode.model.library.Library;
import dev.rocmbitcode.pipeline.clang.headers.SourceFiles;
import dev.rocmbitcode.pipeline.context.Context;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;

/** Puts the public headers of all libraries in {@code include/}. */
public final class PublicHeaders {
    private final Context context;
    private final SortedMap<String, Path> copied;
    private final Map<String, ConfiguredHeader> configured;

    public PublicHeaders(Context context, List<Library> libraries) {
        this.context = context;
        copied = headers(libraries);
        configured = configured(libraries, copied);
    }

    /** The names of all public headers below {@code include/}. */
    public SortedSet<String> names() {
        SortedSet<String> names = new TreeSet<>(copied.keySet());
        names.addAll(configured.keySet());
        return names;
    }

    private static Map<String, ConfiguredHeader> configured(List<Library> libraries, Map<String, Path> copied) {
        Map<String, ConfiguredHeader> configured = new TreeMap<>();
        for (Library library : libraries) {
            for (ConfiguredHeader header : library.configuredHeaders()) {
                ConfiguredHeader other = configured.put(header.name(), header);
                Path rival = other == null || other.equals(header) ? copied.get(header.name()) : other.template();
                if (rival != null) {
                    throw new BuildException(rival + " and the template " + header.template()
                            + " would both become include/" + header.name()
                            + ". Remove one of them, or give the <configuredHeader> another <name>.");
                }
            }
        }
        return configured;
    }

    /** The original of each copied header, by its name below {@code include/}. */
    private static SortedMap<String, Path> headers(List<Library> libraries) {
        SortedMap<String, Path> headers = new TreeMap<>();
        for (Library library : libraries) {
            for (HeaderSet set : library.publicHeaders()) {
                for (String file : set.files()) {
                    Path source = set.directory().resolve(file);
                    Path other = headers.put(set.stagedName(file), source);
                    if (other != null && !other.equals(source)) {
                        throw new BuildException(other + " and " + source + " would both be staged as include/"
                                + set.stagedName(file) + ". Give one of their file sets another <outputDirectory>.");
                    }
                }
            }
        }
        return headers;
    }

    public List<Action> actions(SourceFiles files) {
        List<Action> actions = new ArrayList<>();
        files.expectOnlyCopiesIn(context.layout().include());
        copied.forEach((name, source) -> {
            Path staged = context.layout().include().resolve(name);
            files.expect(staged, () -> Files.readAllBytes(source));
            actions.add(Action.copy("stage " + name, source, staged));
        });
        for (ConfiguredHeader header : configured.values()) {
            Path staged = context.layout().include().resolve(header.name());
            files.expect(staged, () -> header.bytes().getBytes(ISO_8859_1));
            actions.add(Action.write("write " + header.name(), header.bytes(), ISO_8859_1, staged));
        }
        return actions;
    }
}
