package dev.rocmbitcode.pipeline;

import dev.rocmbitcode.engine.Action;
import dev.rocmbitcode.engine.Command;
import dev.rocmbitcode.engine.Job;
import dev.rocmbitcode.engine.ToolFailure;
import dev.rocmbitcode.ir.Symbol;
import dev.rocmbitcode.library.Library;
import dev.rocmbitcode.library.Platform;
import dev.rocmbitcode.toolchain.Tool;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Merges one platform's units into a single module. */
record Link(Context context, Library library, Platform platform) {
    private static final Pattern DUPLICATE = Pattern.compile("named '(.*)': symbol multiply defined");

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
        return action.runs(command(units)).does(job -> {
            try {
                job.run(command(units));
            } catch (ToolFailure failure) {
                Matcher duplicate = DUPLICATE.matcher(failure.output());
                throw duplicate.find() ? failure.withHint(definers(job, duplicate.group(1), units)) : failure;
            }
        });
    }

    private String definers(Job job, String name, List<Path> units) throws IOException {
        StringJoiner sources = new StringJoiner(" and in ");
        for (Path unit : units) {
            Symbol symbol = context.outline(job, unit).symbols().get(name);
            if (symbol != null && symbol.isVisible()) {
                sources.add(context.layout().sourceOf(library, platform, unit));
            }
        }
        return new Demangler(context, job, List.of(name)).apply(name) + " is defined in " + sources
                + ". Keep one definition, or make it static or inline.";
    }

    private Command command(List<Path> units) {
        return context.command(Tool.LLVM_LINK).inputs(units).args("-o").output(linked());
    }
}
