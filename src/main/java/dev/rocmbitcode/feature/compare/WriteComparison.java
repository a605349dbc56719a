package dev.rocmbitcode.feature.compare;

import dev.rocmbitcode.base.io.Json;
import dev.rocmbitcode.engine.Input;
import dev.rocmbitcode.engine.Job;
import dev.rocmbitcode.engine.Output;
import dev.rocmbitcode.engine.Task;
import dev.rocmbitcode.feature.test.api.ApiChanges;
import dev.rocmbitcode.feature.test.api.Baseline;
import dev.rocmbitcode.feature.test.exports.Costs;
import dev.rocmbitcode.pipeline.context.LibraryFile;
import dev.rocmbitcode.pipeline.context.Tools;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Writes the page of a {@link Comparison}, and its {@link Outcome} as JSON.
 *
 * @param layouts the libraries' own, if the baseline has some
 * @param gpuChanges in Markdown
 * @param unmeasured in Markdown, the costs that planning has had to leave out
 */
record WriteComparison(
        Tools tools,
        String label,
        Baseline.Pinned baseline,
        List<LibraryFile> published,
        @Input Optional<Path> layouts,
        String llvmVersion,
        List<String> gpuChanges,
        List<Pair> pairs,
        List<String> unmeasured,
        Optional<Growth> limit,
        @Output Path page,
        @Output Path outcome)
        implements Task {

    /** The files with the {@link Costs} of one library on one GPU. */
    record Pair(
            String library,
            String gpu,
            @Input Path before,
            @Input Path after) {}

    @Override
    public void run(Job job) throws IOException {
        Baseline earlier = Baseline.read(baseline.file(), "baseline");
        ApiChanges api = new ApiChanges(tools, job);
        api.compare(earlier, published, layouts);

        List<String> leftOut = new ArrayList<>(unmeasured);
        List<CostChanges> costs = new ArrayList<>();
        for (Pair pair : pairs) {
            Costs before = Json.read(pair.before, Costs.class);
            Costs after = Json.read(pair.after, Costs.class);
            CostChanges changes = CostChanges.of(pair.library, pair.gpu, before, after);
            String failure = after.failure().isEmpty() ? before.failure() : after.failure();
            if (failure.isEmpty()) {
                costs.add(changes);
            } else {
                leftOut.add("Code and registers of " + changes.title() + ": "
                        + (after.failure().isEmpty() ? "the baseline" : "the library") + " cannot be measured. "
                        + Markdown.code(failure.lines().findFirst().orElse("")));
            }
        }
        List<String> excesses = limit.stream()
                .flatMap(most -> Stream.concat(
                        leftOut.stream().map(reason -> "Not measured, so it may have grown. " + reason),
                        costs.stream().flatMap(each -> each.excesses(most).stream())))
                .toList();

        if (layouts.isEmpty()) {
            leftOut.add(
                    "The layouts of structures: the baseline holds none. The `package` goal records them, but did not in earlier releases of the plugin.");
        }
        leftOut.addAll(api.leftOut(Markdown::code));
        List<String> notes = new ArrayList<>(gpuChanges);
        String theirs = earlier.manifest().toolchain().llvmVersion();
        if (!theirs.equals(llvmVersion)) {
            notes.add("The baseline was built with LLVM " + Markdown.code(theirs) + ", and this with "
                    + Markdown.code(llvmVersion) + ". That alone can change costs.");
        }
        ComparisonPage text = new ComparisonPage(label, published.size(), api, costs, notes, leftOut, excesses);
        Files.writeString(job.output(page), text.text());
        Json.write(job.output(outcome), new Outcome(text.summary(), leftOut, text.firstExcesses()));
    }
}
