package dev.rocmbitcode.feature.test.consumers;

import dev.rocmbitcode.base.error.BuildException;
import dev.rocmbitcode.engine.Job;
import dev.rocmbitcode.llvm.ir.edit.Rewriter;
import dev.rocmbitcode.llvm.ir.text.Clause;
import dev.rocmbitcode.llvm.ir.text.Global;
import dev.rocmbitcode.llvm.ir.text.Instruction;
import dev.rocmbitcode.llvm.ir.text.ModuleText;
import dev.rocmbitcode.model.library.IrEdits;
import dev.rocmbitcode.pipeline.context.Tools;
import dev.rocmbitcode.pipeline.stage.Rewrite;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Consumer;

/** Finds the attributes without which a consumer can read a file. LLVM's error has only a number for them, so this tries them out. */
record UnknownAttributes(Tools tools, Job job, Reader reader) {
    /** Every LLVM knows these, and a module without them is invalid or means something else. */
    private static final Set<String> NEEDED = Set.of(
            "align",
            "byref",
            "byval",
            "convergent",
            "elementtype",
            "immarg",
            "inreg",
            "noinline",
            "signext",
            "sret",
            "zeroext");

    /** The consumer, which throws a {@link BuildException} for a file that it cannot read. */
    interface Reader {
        void read(Path bitcode) throws IOException;
    }

    /** A sentence that names the remedy, if stripping attributes is one. */
    Optional<String> remedy(Path file) throws IOException {
        Path text = tools.disassemble(job, file, "unreadable.ll");
        List<String> all;
        try {
            all = ModuleText.read(text, UnknownAttributes::names);
        } catch (BuildException unknownSyntax) {
            return Optional.empty();
        }
        if (!readsWithout(text, all)) {
            return Optional.empty();
        }
        List<String> stripped = new ArrayList<>(all);
        putBack(text, all, stripped);
        return Optional.of(stripped)
                .filter(names -> !names.isEmpty())
                .map(names -> "It reads the file without some attributes that it does not know. Add <stripAttributes>"
                        + String.join(", ", names) + "</stripAttributes>.");
    }

    private static List<String> names(ModuleText module) {
        SortedSet<String> names = new TreeSet<>();
        Consumer<List<Clause>> note = attributes -> attributes.forEach(attribute -> names.add(attribute.name()));
        module.groups().values().forEach(note);
        for (Global global : module.globals()) {
            if (global.symbol().isFunction()) {
                note.accept(module.header(global).type().attributes());
                module.header(global).parameters().forEach(parameter -> note.accept(parameter.attributes()));
            }
            if (global.symbol().isFunction() && global.hasBody()) {
                module.blocks(global).values().stream().flatMap(List::stream).forEach(instruction -> {
                    if (instruction.operation() instanceof Instruction.Call call) {
                        note.accept(call.returned().attributes());
                        call.arguments().forEach(argument -> note.accept(argument.attributes()));
                    }
                });
            }
        }
        names.removeAll(NEEDED);
        return List.copyOf(names);
    }

    /** Takes out of {@code stripped} those of some attributes that do no harm, a half at a time. */
    private void putBack(Path text, List<String> some, List<String> stripped) throws IOException {
        if (readsWithout(
                text, stripped.stream().filter(name -> !some.contains(name)).toList())) {
            stripped.removeAll(some);
        } else if (some.size() > 1) {
            putBack(text, some.subList(0, some.size() / 2), stripped);
            putBack(text, some.subList(some.size() / 2, some.size()), stripped);
        }
    }

    private boolean readsWithout(Path text, List<String> attributes) throws IOException {
        Path edited = job.scratch("stripped.ll");
        Path bitcode = job.scratch("stripped.bc");
        Rewriter.Outcome outcome = Rewriter.rewrite(
                text, edited, new IrEdits(attributes, List.of(), List.of(), List.of(), false), job.timeout(), "");
        try {
            job.run(Rewrite.assembler(tools, outcome).input(edited).args("-o").output(bitcode));
            reader.read(bitcode);
            return true;
        } catch (BuildException unreadable) {
            return false;
        }
    }
}
