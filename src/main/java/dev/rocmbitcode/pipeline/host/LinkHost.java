package dev.rocmbitcode.pipeline.host;

import dev.rocmbitcode.engine.Action;
import dev.rocmbitcode.engine.Command;
import dev.rocmbitcode.engine.Input;
import dev.rocmbitcode.engine.Job;
import dev.rocmbitcode.engine.Task;
import dev.rocmbitcode.engine.ToolFailure;
import dev.rocmbitcode.model.library.Library;
import dev.rocmbitcode.pipeline.clang.driver.ArgumentInputs;
import dev.rocmbitcode.pipeline.context.Context;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/**
 * Links a host library. The system's linker is not in the cache key, so the result is not cached.
 *
 * @param withExports the same command with the library's offload archive, for host sources that use the library
 * @param namedFiles the files that the user's arguments name, such as a version script
 */
public record LinkHost(
        Command command,
        Optional<Command> withExports,
        @Input Optional<Path> exports,
        @Input List<Path> namedFiles) implements Task {
    /** Plans the link. {@code start} has everything except the user's arguments and the output. */
    public static Action action(
            Context context, Library library, Command start, List<String> arguments, Optional<Path> exports) {
        Path file = context.layout().hostLibrary(library);
        List<Path> named = arguments.stream()
                .flatMap(word -> ArgumentInputs.namedBy(word, context.roots().project(), File::isFile).stream())
                .filter(other -> !other.equals(file))
                .toList();
        Command command = start.args(arguments).args("-o").output(file);
        Optional<Command> withExports =
                exports.map(archive -> OffloadArchive.linking(context.tools(), command, library.name(), archive));
        return Action.of("link " + file.getFileName(), new LinkHost(command, withExports, exports, named))
                .is(Action.Trait.UNCACHED, Action.Trait.PUBLISHED);
    }

    @Override
    public void run(Job job) throws IOException {
        try {
            Linker.run(job, command);
        } catch (ToolFailure failure) {
            if (withExports.isEmpty()
                    || !OffloadArchive.lacksDeviceSymbols(failure)
                    || failure.output().contains("duplicate symbol")) {
                throw failure;
            }
            // The host sources may define some of the exports themselves, by including the library's sources. Theirs
            // win.
            Linker.run(job, withExports.get());
        }
    }
}
