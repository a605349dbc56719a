package dev.rocmbitcode.feature.test.exports;

import dev.rocmbitcode.engine.Command;
import dev.rocmbitcode.engine.Job;
import dev.rocmbitcode.engine.ToolFailure;
import dev.rocmbitcode.llvm.ir.text.Clause;
import dev.rocmbitcode.llvm.ir.text.Global;
import dev.rocmbitcode.llvm.ir.text.ModuleText;
import dev.rocmbitcode.llvm.ir.text.Names;
import dev.rocmbitcode.pipeline.context.Tools;
import dev.rocmbitcode.pipeline.symbols.Visibility;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** Runs the GPU back end on the exports of an optimized module, and finds the one that it rejects. */
record ExportCode(Tools tools, Job job, Command backend, Path module) {

    /** The back end's errors for code that compiles once inlining has made an argument a constant. */
    private static final Pattern NEEDS_A_CONSTANT =
            Pattern.compile("dynamic alloca|invalid operand for inline asm constraint|expects an integer constant");

    private static final Pattern CRASH = Pattern.compile("failed (due to signal|with exit code 1[2-9]\\d)");

    /** How the back end fails on one export alone. */
    record Rejection(String export, ToolFailure failure) {}

    /** The same module with only some of its exports, as text. */
    ExportCode only(List<String> exports, String fileName) throws IOException {
        Visibility.keepOnly(tools, job, exports, module, job.scratch(fileName));
        return new ExportCode(tools, job, backend, job.scratch(fileName));
    }

    /** Writes the assembly, and returns the back end's failure if there is one. */
    Optional<ToolFailure> generate(Path assembly) throws IOException {
        try {
            job.run(command().args("-S", "-fverbose-asm", "-o").output(assembly));
            // Inline assembly is not checked when a listing is written, so assemble the listing, which is quick. LLVM
            // cannot read back everything that it prints, so on failure compile straight to an object, and let that
            // decide.
            Path object = job.scratch("exports.o");
            if (!job.attempt(backend.args("-c").input(assembly).args("-o").output(object))
                    .succeeded()) {
                job.run(command().args("-c", "-o").output(object));
            }
            return Optional.empty();
        } catch (ToolFailure failure) {
            return Optional.of(failure);
        }
    }

    private Command command() {
        return backend.args("-Xclang", "-disable-llvm-passes")
                .args(Tools.IR_INPUT)
                .input(module);
    }

    /** An export that fails by itself. The back end seldom names the function, so the exports are bisected. */
    Optional<Rejection> rejection(List<String> exports) throws IOException {
        List<String> suspects = exports;
        while (suspects.size() > 1) {
            List<String> half = suspects.subList(0, suspects.size() / 2);
            suspects = failure(half).isPresent() ? half : suspects.subList(half.size(), suspects.size());
        }
        // Module-level assembly, and what is marked as used, fail whichever export is kept.
        if (suspects.isEmpty() || failure(List.of()).isPresent()) {
            return Optional.empty();
        }
        String export = suspects.get(0);
        return failure(suspects).map(failure -> new Rejection(export, failure));
    }

    private Optional<ToolFailure> failure(List<String> exports) throws IOException {
        return only(exports, "part.ll").generate(job.scratch("part.s"));
    }

    /** Whether an export is always inlined, and fails only for lack of its caller's constants. */
    boolean needsItsCaller(Rejection rejection) throws IOException {
        if (!NEEDS_A_CONSTANT.matcher(rejection.failure().output()).find()) {
            return false;
        }
        try (ModuleText text = ModuleText.open(tools.disassemble(job, module, "exports.ll"))) {
            Global export = text.definition(text.get(Names.global(rejection.export())));
            return Clause.find(text.attributes(export), "alwaysinline").isPresent();
        }
    }

    /** Whether the back end has crashed, as opposed to saying what is wrong with the code. */
    static boolean crashed(ToolFailure failure) {
        return CRASH.matcher(failure.output()).find() && !failure.output().contains("error in backend");
    }
}
