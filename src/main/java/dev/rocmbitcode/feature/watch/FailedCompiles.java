package dev.rocmbitcode.feature.watch;

import dev.rocmbitcode.base.io.Exit;
import dev.rocmbitcode.build.Build;
import dev.rocmbitcode.engine.Action;
import dev.rocmbitcode.engine.Command;
import dev.rocmbitcode.model.library.Library;
import dev.rocmbitcode.model.library.Platform;
import dev.rocmbitcode.pipeline.clang.Frontend;
import dev.rocmbitcode.pipeline.clang.headers.Depfile;
import dev.rocmbitcode.pipeline.clang.headers.SearchPath;
import dev.rocmbitcode.pipeline.context.Context;
import dev.rocmbitcode.pipeline.plan.Pipeline;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Finds the headers of the compiles that failed, which the engine does not learn. Clang writes no depfile when a header
 * is missing, so each source is preprocessed again with -MG, which lists a missing header and goes on.
 */
record FailedCompiles(Build build) {
    /** The headers that were read, and each path at which a new header could change what is read. */
    Set<Path> headers() {
        Set<Path> paths = new HashSet<>();
        Pipeline pipeline = build.pipeline();
        for (Action action : build.failed()) {
            for (Library library : pipeline.libraries()) {
                for (Platform platform : library.platforms()) {
                    if (action.outputs().get(0).startsWith(context().layout().object(library, platform, ""))) {
                        pipeline.frontends(library, platform).forEach(frontend -> addHeaders(action, frontend, paths));
                    }
                }
            }
        }
        return paths;
    }

    private void addHeaders(Action action, Frontend frontend, Set<Path> paths) {
        for (Path input : action.inputs()) {
            if (frontend.sources().containsValue(input)
                    || frontend.library().api().exportHeaders().contains(input)) {
                try {
                    preprocess(frontend, input, paths);
                } catch (IOException | InvalidPathException e) {
                    // Clang cannot be run on it, and the compile has reported that. The source itself is still watched.
                }
            }
        }
    }

    private void preprocess(Frontend frontend, Path source, Set<Path> paths) throws IOException {
        Path project = context().roots().project();
        Path depfile = Files.createTempFile("rocm-bitcode-", ".d");
        try {
            Command command = frontend.command().input(source).args("-o", "-");
            for (String word : List.of(
                    "-Eonly", "-v", "-MG", "-sys-header-deps", "-MT", "unit", "-dependency-file", depfile.toString())) {
                command = command.args("-Xclang", word);
            }
            Exit exit = build.processes().run(command.words(context().roots()), Map.of(), project, null);
            SearchPath searchPath = SearchPath.reported(exit.output(), project).orElseGet(frontend::expectedSearchPath);
            addLookups(frontend, Depfile.parse(Files.readString(depfile)), searchPath, paths);
        } finally {
            Files.deleteIfExists(depfile);
        }
    }

    /** Adds the listed files, and every name that the user's files ask for in every folder that might be searched. */
    private void addLookups(Frontend frontend, List<String> listed, SearchPath searchPath, Set<Path> paths) {
        Path project = context().roots().project();
        List<Path> searched = Stream.of(searchPath.quoted(), searchPath.angled(), searchPath.ignored())
                .flatMap(List::stream)
                .toList();
        Set<String> missing = new HashSet<>();
        Set<Path> includers = new HashSet<>();
        for (String name : listed) {
            Path file = project.resolve(name);
            paths.add(file);
            if (!Files.isRegularFile(file)) {
                missing.add(name);
            } else if (!frontend.commandLine().trusts(file)) {
                includers.add(file);
            }
        }
        for (Path includer : includers) {
            Set<String> names = new HashSet<>(missing);
            // The directives also show the names that __has_include tests for, which no depfile lists if absent.
            build.pipeline().files().scan(includer).includes().forEach(include -> names.add(include.name()));
            for (String name : names) {
                paths.add(includer.resolveSibling(name));
                searched.forEach(folder -> paths.add(folder.resolve(name)));
            }
        }
    }

    private Context context() {
        return build.pipeline().context();
    }
}
