package dev.rocmbitcode.benchmark;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntFunction;

/** Times rebuilds after a change to one source's code. No revision is used twice, so no cache has seen it. */
final class Edits {
    private static final Duration LONGEST_ROUND = Duration.ofMinutes(5);

    private final IntFunction<Map.Entry<String, String>> revisions;
    private final int repeats;
    private int nextRevision;

    /** Takes a function that gives the path and the text of the source in each revision. */
    Edits(IntFunction<Map.Entry<String, String>> revisions, int repeats) {
        this.revisions = revisions;
        this.repeats = repeats;
    }

    /** Every side runs its whole command. */
    Timings byCommand(Contest contest) throws IOException, InterruptedException {
        return time("edit", contest, Optional.empty());
    }

    /** Our side is already running, and the others run their whole command. */
    Timings underWatch(Contest contest) throws IOException, InterruptedException {
        if (contest.ours().isEmpty()) {
            return byCommand(contest);
        }
        try (Watch watch = Watch.start(contest.ours().get().watchCommand(), LONGEST_ROUND)) {
            watch.awaitFirstRound();
            return time("edit under watch", contest, Optional.of(watch));
        }
    }

    private Timings time(String label, Contest contest, Optional<Watch> watch)
            throws IOException, InterruptedException {
        Timings timings = new Timings(contest.workload().name() + ", " + label);
        for (int repeat = 0; repeat < repeats; repeat++) {
            Map.Entry<String, String> edit = revisions.apply(nextRevision++);
            for (Map.Entry<Side, Checkout> entry : contest.checkouts().entrySet()) {
                Side side = entry.getKey();
                timings.add(
                        side,
                        rebuild(contest.workload(), entry.getValue(), edit, watch.filter(unused -> side == Side.OURS)));
            }
        }
        return timings;
    }

    private static double rebuild(
            Workload workload, Checkout checkout, Map.Entry<String, String> edit, Optional<Watch> watch)
            throws IOException, InterruptedException {
        Map<Path, byte[]> before = new HashMap<>();
        for (String name : workload.libraries()) {
            Path library = checkout.libraries().resolve(name);
            before.put(library, Files.readAllBytes(library));
        }
        long saved = System.nanoTime();
        Files.writeString(checkout.project().resolve(edit.getKey()), edit.getValue(), UTF_8);
        double seconds = watch.isPresent() ? watch.get().awaitRoundAfter(saved) : checkout.build();
        for (Map.Entry<Path, byte[]> library : before.entrySet()) {
            if (Arrays.equals(library.getValue(), Files.readAllBytes(library.getKey()))) {
                throw new IOException("Editing " + edit.getKey() + " did not change " + library.getKey() + "."
                        + watch.map(running -> " The watch printed:\n" + running.output())
                                .orElse(""));
            }
        }
        return seconds;
    }
}
