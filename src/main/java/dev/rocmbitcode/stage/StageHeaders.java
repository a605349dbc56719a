package dev.rocmbitcode.stage;

import dev.rocmbitcode.clang.headers.SourceFiles;
import dev.rocmbitcode.context.Context;
import dev.rocmbitcode.engine.Action;
import dev.rocmbitcode.error.BuildException;
import dev.rocmbitcode.library.HeaderSet;
import dev.rocmbitcode.library.Library;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;

/** Copies the public headers of all libraries into {@code include/}. */
public record StageHeaders(Context context, List<Library> libraries) {

    /** The original of each staged header, by its name below {@code include/}. */
    public SortedMap<String, Path> headers() {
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
        headers().forEach((name, source) -> {
            Path staged = context.layout().include().resolve(name);
            files.expect(staged, () -> Files.readAllBytes(source));
            actions.add(Action.copy("stage " + name, source, staged));
        });
        return actions;
    }
}
