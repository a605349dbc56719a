package dev.rocmbitcode.stage;

import dev.rocmbitcode.clang.Linker;
import dev.rocmbitcode.clang.driver.ArgumentInputs;
import dev.rocmbitcode.engine.Action;
import dev.rocmbitcode.engine.Command;
import dev.rocmbitcode.engine.Input;
import dev.rocmbitcode.engine.Job;
import dev.rocmbitcode.engine.Task;
import dev.rocmbitcode.engine.ToolFailure;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * Links a host library. The system's linker is not in the cache key, so the result is not cached.
 *
 * @param exports the bitcode library's offload archive, for kernels that call it
 * @param namedFiles the files that the user's arguments name, such as a version script
 */
public record LinkHost(
        Command command,
        @Input Optional<Path> exports,
        @Input List<Path> namedFiles) implements Task {
    private static final Pattern UNDEFINED_ON_THE_GPU = Pattern.compile("(?s)undefined.*amdgcn-link");
    /** Plans the link. {@code command} has everything except the user's arguments and the output. */
    public static Action action(
            Command command, List<String> arguments, Optional<Path> exports, Path project, Path library) {
        List<Path> named = arguments.stream()
                .flatMap(word -> ArgumentInputs.namedBy(word, project, File::isFile).stream())
                .filter(file -> !file.equals(library))
                .toList();
        return Action.of(
                        "link " + library.getFileName(),
                        new LinkHost(command.args(arguments).args("-o").output(library), exports, named))
                .is(Action.Trait.UNCACHED, Action.Trait.PUBLISHED);
    }

    @Override
    public void run(Job job) throws IOException {
        try {
            Linker.run(job, command);
        } catch (ToolFailure failure) {
            if (exports.isEmpty()
                    || !UNDEFINED_ON_THE_GPU.matcher(failure.output()).find()
                    || failure.output().contains("duplicate symbol")) {
                throw failure;
            }
            // The host sources may define some of the exports themselves, by including the library's sources. Theirs
            // win.
            Linker.run(job, OffloadArchive.linking(command, List.of(exports.get())));
        }
    }
}
