package dev.rocmbitcode.pipeline;

import dev.rocmbitcode.engine.Action;
import dev.rocmbitcode.library.Library;
import dev.rocmbitcode.library.Platform;
import dev.rocmbitcode.toolchain.Tool;
import java.nio.file.Path;
import java.util.List;

/** Merges one platform's units into a single module. */
record Link(Context context, Library library, Platform platform) {

    Path linked() {
        return context.layout().object(library, platform, "linked.bc");
    }

    Action action(List<Path> units) {
        return Action.named("link " + library.name() + " " + platform)
                .runs(context.command(Tool.LLVM_LINK).inputs(units).args("-o").output(linked()));
    }
}
