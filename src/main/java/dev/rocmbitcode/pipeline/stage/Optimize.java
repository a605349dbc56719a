package dev.rocmbitcode.pipeline.stage;

import static java.util.Objects.requireNonNullElse;

import dev.rocmbitcode.engine.Action;
import dev.rocmbitcode.engine.Fork;
import dev.rocmbitcode.engine.Input;
import dev.rocmbitcode.engine.Job;
import dev.rocmbitcode.engine.Output;
import dev.rocmbitcode.engine.Task;
import dev.rocmbitcode.engine.ToolFailure;
import dev.rocmbitcode.llvm.ir.text.ModuleText;
import dev.rocmbitcode.llvm.split.Piece;
import dev.rocmbitcode.llvm.split.Split;
import dev.rocmbitcode.llvm.split.StaysWhole;
import dev.rocmbitcode.model.library.CodeObjectVersion;
import dev.rocmbitcode.model.library.Library;
import dev.rocmbitcode.pipeline.clang.Frontend;
import dev.rocmbitcode.pipeline.clang.Joiner;
import dev.rocmbitcode.pipeline.clang.Optimizer;
import dev.rocmbitcode.pipeline.context.Context;
import dev.rocmbitcode.pipeline.context.Subject;
import dev.rocmbitcode.pipeline.context.Tools;
import dev.rocmbitcode.pipeline.context.VersionFlag;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Optimizes a linked library, as clang would have optimized each source. A large library is split, and its pieces are
 * optimized side by side.
 *
 * @param flag that of the only version that is made of the result. Joining pieces adds it at no cost
 * @param module as text
 */
public record Optimize(
        Tools tools,
        Subject subject,
        Optimizer optimizer,
        VersionFlag flag,
        @Input Path module,
        @Output Path optimized) implements Task {
    /** The summary of a result that was optimized in pieces. */
    public static final String IN_PIECES = "optimized in pieces";

    public static Optimize of(Context context, Frontend frontend, Path module, boolean maySplit) {
        Library library = frontend.library();
        Path optimized = context.layout().object(library, frontend.platform(), "optimized.bc");
        Set<CodeObjectVersion> versions =
                library.variantsByVersion(frontend.platform()).keySet();
        return new Optimize(
                context.tools(),
                new Subject(library.name(), frontend.platform()),
                Optimizer.of(context.tools(), frontend, maySplit),
                versions.size() == 1
                        ? new VersionFlag(context.tools(), versions.iterator().next())
                        : VersionFlag.none(context.tools()),
                module,
                optimized);
    }

    public Action action() {
        return Action.of(subject.action("optimize"), this).takesAbout(1000);
    }

    @Override
    public void run(Job job) throws IOException {
        run(job, module);
    }

    /** Optimizes another text than the module's own. */
    void run(Job job, Path text) throws IOException {
        try {
            if (optimizer.needsWholeModule().isPresent()) {
                throw new StaysWhole(optimizer.needsWholeModule().get());
            }
            Optional<ModuleText> known = job.handedOn(text, ModuleText.class);
            fork(
                    job,
                    text,
                    Split.of(known.isPresent() ? known.get().reopen() : ModuleText.open(text), job.scratch("")));
        } catch (StaysWhole reason) {
            job.explain("it is optimized whole, as " + reason.getMessage());
            optimizeWhole(job, text);
        } catch (IOException | RuntimeException failure) {
            recover(job, text, failure);
        }
    }

    private void optimizeWhole(Job job, Path text) throws IOException {
        Path plain = job.scratch("plain.bc");
        optimizer.run(job, text, plain);
        Files.move(flag.addTo(plain, job), job.output(optimized), StandardCopyOption.REPLACE_EXISTING);
    }

    private void recover(Job job, Path text, Exception failure) throws IOException {
        if (failure instanceof InterruptedIOException interrupted) {
            throw interrupted;
        }
        Object cause = failure instanceof ToolFailure tool
                ? tool.summary()
                : requireNonNullElse(failure.getMessage(), failure);
        job.warn("It is optimized whole, as splitting it failed: " + cause
                + "\nSet <splitOptimization> to false to save the first attempt.");
        // The cause may pass, as a full disk does, and a cached result must not depend on such a cause.
        job.retryNextTime("splitting failed");
        optimizeWhole(job, text);
    }

    private void fork(Job job, Path text, Split split) throws IOException {
        optimizer.inputs().doubt().ifPresent(job::retryNextTime);
        List<OptimizePiece> pieces = new ArrayList<>();
        Map<Path, Action> actions = new LinkedHashMap<>();
        for (Piece piece : split.pieces()) {
            OptimizePiece task = OptimizePiece.of(job, tools, optimizer, piece);
            pieces.add(task);
            String name =
                    "optimize piece " + pieces.size() + "/" + split.pieces().size() + " of";
            actions.put(task.optimized(), Action.of(subject.action(name), task).takesAbout(split.cost(piece)));
        }
        Fork.Rest rest = () -> {
            try {
                join(job, split, pieces);
            } catch (IOException | RuntimeException failure) {
                recover(job, text, failure);
            }
        };
        job.fork(new Fork(subject.action("split"), List.copyOf(actions.values()), rest, split));
    }

    private void join(Job job, Split split, List<OptimizePiece> pieces) throws IOException {
        List<Split.Result> results = new ArrayList<>();
        Set<String> warnings = new LinkedHashSet<>();
        for (OptimizePiece piece : pieces) {
            results.add(piece.result(split.pieces().get(results.size())));
            warnings.add(Files.readString(piece.warnings()));
        }
        Joiner.run(tools, job, split, results, flag, optimized);
        warnings.forEach(job::warn);
        job.summarize(IN_PIECES);
    }
}
