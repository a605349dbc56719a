package dev.rocmbitcode.pipeline;

import dev.rocmbitcode.engine.Action;
import dev.rocmbitcode.engine.Command;
import dev.rocmbitcode.engine.Job;
import dev.rocmbitcode.engine.ToolFailure;
import dev.rocmbitcode.ir.SymbolTable;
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

/** Merges one platform's units into a single module, if they agree on the symbols that they share. */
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
        action.runs(command(units));
        if (library.prebuilt().isEmpty() || !library.options().linkDeviceLibraries()) {
            return action.does(job -> run(job, units));
        }
        DeviceLibraries deviceLibraries = new DeviceLibraries(
                context,
                DeviceLibraries.linkedBy(
                        library.options().invocation(platform), context.roots().project()));
        return action.reads(deviceLibraries.files()).does(job -> {
            run(job, units);
            deviceLibraries.complete(job, job.output(linked()));
        });
    }

    private void run(Job job, List<Path> units) throws IOException {
        try {
            job.run(command(units));
        } catch (ToolFailure failure) {
            Matcher duplicate = DUPLICATE.matcher(failure.output());
            throw duplicate.find() ? failure.withHint(definers(job, duplicate.group(1), units)) : failure;
        }
        if (units.size() > 1) {
            SymbolAgreement agreement = new SymbolAgreement();
            for (Path unit : units) {
                agreement.add(sourceOf(unit), SymbolTable.read(unit).values());
            }
            agreement.require(context, job, library.name() + " (" + platform + ")", "");
        }
    }

    private String definers(Job job, String name, List<Path> units) throws IOException {
        StringJoiner sources = new StringJoiner(" and in ");
        for (Path unit : units) {
            SymbolTable.Entry symbol = SymbolTable.read(unit).get(name);
            if (symbol != null && symbol.isStrong()) {
                sources.add(sourceOf(unit));
            }
        }
        return new Demangler(context, job, List.of(name)).apply(name) + " is defined in " + sources
                + ". Keep one definition, or make it static or inline.";
    }

    private String sourceOf(Path unit) {
        return context.layout().sourceOf(library, platform, unit);
    }

    private Command command(List<Path> units) {
        return context.command(Tool.LLVM_LINK).inputs(units).args("-o").output(linked());
    }
}
