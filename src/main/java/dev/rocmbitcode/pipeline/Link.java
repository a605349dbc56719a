package dev.rocmbitcode.pipeline;

import dev.rocmbitcode.engine.Action;
import dev.rocmbitcode.engine.Command;
import dev.rocmbitcode.library.Library;
import dev.rocmbitcode.library.Platform;
import dev.rocmbitcode.toolchain.Tool;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Merges one platform's units into a single module. */
record Link(Context context, Library library, Platform platform) {

    Path linked() {
        return context.layout().object(library, platform, "linked.bc");
    }

    Action action(List<Path> units) {
        Action action = Action.named("link " + library.name() + " " + platform);
        if (units.isEmpty()) {
            // A library may consist of its dependencies alone.
            return action.writes(linked())
                    .does(job -> job.run(command(List.of(Files.writeString(job.scratch("empty.ll"), "\n")))));
        }
        return action.runs(command(units));
    }

    private Command command(List<Path> units) {
        return context.command(Tool.LLVM_LINK).inputs(units).args("-o").output(linked());
    }
}
