package dev.rocmbitcode.pipeline.stage;

import dev.rocmbitcode.base.io.Json;
import dev.rocmbitcode.base.io.Roots;
import dev.rocmbitcode.engine.Action;
import dev.rocmbitcode.engine.Job;
import dev.rocmbitcode.engine.NameOnly;
import dev.rocmbitcode.engine.Output;
import dev.rocmbitcode.engine.Task;
import dev.rocmbitcode.pipeline.clang.Frontend;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Writes the compilation database from which editors learn how each source is compiled, for its first target.
 *
 * @param directory where the commands run
 */
public record CompileCommands(
        String directory, List<Group> groups, @Output Path database) implements Task {
    /** Sources that are compiled alike. */
    record Group(List<String> command, @NameOnly List<Path> sources) {}

    private record Entry(String directory, String file, List<String> arguments) {}

    public static Action action(Roots roots, List<Frontend> frontends) {
        List<Group> groups = frontends.stream()
                .map(frontend -> new Group(
                        frontend.command().words(roots),
                        List.copyOf(frontend.sources().values())))
                .toList();
        Path database = roots.output().resolve("compile_commands.json");
        return Action.of(
                        "write " + database.getFileName(),
                        new CompileCommands(roots.project().toString(), groups, database))
                .is(Action.Trait.UNCACHED, Action.Trait.QUIET);
    }

    @Override
    public void run(Job job) throws IOException {
        Map<Path, Entry> entries = new LinkedHashMap<>();
        for (Group group : groups) {
            for (Path source : group.sources) {
                List<String> words = new ArrayList<>(group.command);
                words.add(job.roots().argument(source));
                entries.putIfAbsent(source, new Entry(directory, source.toString(), words));
            }
        }
        Json.write(job.output(database), List.copyOf(entries.values()));
    }
}
