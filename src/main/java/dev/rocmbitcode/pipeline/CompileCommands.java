package dev.rocmbitcode.pipeline;

import dev.rocmbitcode.bundle.Json;
import dev.rocmbitcode.engine.Action;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Writes the compilation database from which editors learn how each source is compiled, for its first target. */
record CompileCommands(Context context, List<Frontend> frontends) {

    private record Entry(String directory, String file, List<String> arguments) {}

    Action action() {
        Path file = context.roots().output().resolve("compile_commands.json");
        Action action =
                Action.named("write compile_commands.json").writes(file).is(Action.Trait.UNCACHED, Action.Trait.QUIET);
        Map<Path, List<String>> commands = new LinkedHashMap<>();
        for (Frontend frontend : frontends) {
            List<String> words = frontend.command().words(context.roots());
            frontend.sources().values().forEach(source -> commands.putIfAbsent(source, words));
            action.dependsOn(words).dependsOn(frontend.sources().values());
        }
        String directory = context.roots().project().toString();
        return action.does(job -> {
            List<Entry> entries = new ArrayList<>();
            commands.forEach((source, words) -> entries.add(new Entry(
                    directory,
                    source.toString(),
                    Stream.concat(words.stream(), Stream.of(context.roots().argument(source)))
                            .toList())));
            Json.write(job.output(file), entries);
        });
    }
}
