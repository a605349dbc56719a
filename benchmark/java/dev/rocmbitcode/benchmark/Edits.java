package dev.rocmbitcode.benchmark;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;

/** Times rebuilds after a change to one source's code that no cache has seen. */
record Edits(Contest contest, Workloads workloads) {
    Timings time(int repeats) throws IOException, InterruptedException {
        Timings timings = new Timings("edit");
        for (int revision = 0; revision < repeats; revision++) {
            for (Map.Entry<Side, Checkout> entry : contest.checkouts().entrySet()) {
                timings.add(entry.getKey(), rebuild(entry.getValue(), workloads.smallEdit(revision)));
            }
        }
        return timings;
    }

    private double rebuild(Checkout checkout, Map.Entry<String, String> edit) throws IOException, InterruptedException {
        Map<Path, byte[]> before = new HashMap<>();
        for (String name : contest.workload().libraries()) {
            Path library = checkout.libraries().resolve(name);
            before.put(library, Files.readAllBytes(library));
        }
        Files.writeString(checkout.project().resolve(edit.getKey()), edit.getValue(), UTF_8);
        double seconds = checkout.build();
        for (Map.Entry<Path, byte[]> library : before.entrySet()) {
            if (Arrays.equals(library.getValue(), Files.readAllBytes(library.getKey()))) {
                throw new IOException("Editing " + edit.getKey() + " did not change " + library.getKey() + ".");
            }
        }
        return seconds;
    }
}
