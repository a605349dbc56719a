package dev.rocmbitcode.pipeline.stage;

import dev.rocmbitcode.engine.Action;
import dev.rocmbitcode.engine.Job;
import dev.rocmbitcode.engine.Output;
import dev.rocmbitcode.engine.Task;
import dev.rocmbitcode.engine.ToolFailure;
import dev.rocmbitcode.llvm.ir.Symbol;
import dev.rocmbitcode.llvm.ir.bitcode.SymbolTable;
import dev.rocmbitcode.llvm.toolchain.Tool;
import dev.rocmbitcode.model.library.Language;
import dev.rocmbitcode.model.library.Library;
import dev.rocmbitcode.model.library.Platform;
import dev.rocmbitcode.pipeline.clang.DeviceLibraries;
import dev.rocmbitcode.pipeline.context.Context;
import dev.rocmbitcode.pipeline.context.Subject;
import dev.rocmbitcode.pipeline.context.Tools;
import dev.rocmbitcode.pipeline.context.Unit;
import dev.rocmbitcode.pipeline.symbols.Demangler;
import dev.rocmbitcode.pipeline.symbols.SymbolAgreement;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Merges one platform's translation units into the text of a single module, if they agree on the symbols that they share. */
public record Link(
        Tools tools,
        Subject subject,
        List<Unit> units,
        DeviceLibraries deviceLibraries,
        @Output Path linked) implements Task {
    private static final Pattern DUPLICATE = Pattern.compile("named '(.*)': symbol multiply defined");

    public static Link of(Context context, Library library, Platform platform, List<Unit> units) {
        boolean needsDeviceLibraries = !library.prebuilt(platform.target()).isEmpty()
                || !library.languages().equals(Set.of(Language.HIP));
        return new Link(
                context.tools(),
                new Subject(library.name(), platform),
                units,
                DeviceLibraries.of(context, library, platform, needsDeviceLibraries),
                context.layout().object(library, platform, "linked.ll"));
    }

    public Action action() {
        return Action.of(subject.action("link"), this);
    }

    @Override
    public void run(Job job) throws IOException {
        // A library may consist of its dependencies alone.
        List<Path> files = units.isEmpty()
                ? List.of(Files.writeString(job.scratch("empty.ll"), "\n"))
                : units.stream().map(Unit::bitcode).toList();
        // Only bitcode can tell whether it needs the device libraries.
        boolean asText = deviceLibraries.files().isEmpty();
        Path whole = asText ? job.output(linked) : job.scratch("linked.bc");
        try {
            job.run(tools.command(Tool.LLVM_LINK)
                    .args(asText ? List.of("-S") : List.of())
                    .inputs(files)
                    .args("-o")
                    .output(whole));
        } catch (ToolFailure failure) {
            Matcher duplicate = DUPLICATE.matcher(failure.output());
            throw duplicate.find() ? failure.withHint(definers(job, duplicate.group(1))) : failure;
        }
        if (!asText) {
            deviceLibraries.complete(job, whole);

            // A disassembler would write the scratch file's path into the text.
            job.run(tools.command(Tool.LLVM_LINK)
                    .args("-S", "--disable-verify")
                    .input(whole)
                    .args("-o")
                    .output(linked));
        }
        if (units.size() > 1) {
            SymbolAgreement agreement = new SymbolAgreement();
            for (Unit unit : units) {
                agreement.add(unit.source(), SymbolTable.read(unit.bitcode()).values());
            }
            agreement.excuseUnreadParameters(job, job.output(linked));
            agreement.require(tools, job, subject.toString(), "");
        }
    }

    private String definers(Job job, String name) throws IOException {
        StringJoiner sources = new StringJoiner(" and in ");
        for (Unit unit : units) {
            Symbol symbol = SymbolTable.read(unit.bitcode()).get(name);
            if (symbol != null && symbol.isStrong()) {
                sources.add(unit.source());
            }
        }
        return new Demangler(tools, job, List.of(name)).apply(name) + " is defined in " + sources
                + ". Keep one definition, or make it static or inline.";
    }
}
