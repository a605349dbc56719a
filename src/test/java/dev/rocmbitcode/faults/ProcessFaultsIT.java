package dev.rocmbitcode.faults;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rocmbitcode.testing.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Real Mavens that are killed, signalled, or run against each other. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class ProcessFaultsIT {
    private final Campaign campaign = Campaign.configured();
    private CleanBuilds clean;

    /** How many milliseconds the two parts of a build take. */
    private record Spans(long planning, long working) {}

    @BeforeAll
    void buildCleanly(@TempDir Path temporary) throws IOException {
        clean = new CleanBuilds(temporary);
    }

    @Test
    void aKilledBuildLeavesWholeFilesAndTheNextOneEqualsACleanOne(@TempDir Path temporary) throws Exception {
        Random random = campaign.random("kill");
        Checkout checkout = new Checkout(temporary, "demo");
        // The first Maven may have to probe the toolchain, which later ones do not.
        checkout.project().run("toolchain");
        Map<Start, Spans> spans = new EnumMap<>(Start.class);
        for (Start start : Start.values()) {
            start.prepare(checkout, random);
            spans.put(start, measure(checkout));
        }
        for (int round = 0; round < campaign.kills(); ) {
            Start start = Start.of(round);
            start.prepare(checkout, random);
            Map<String, String> before = checkout.tree();
            // Planning takes much of so small a build and writes little, so it gets only a fifth of the kills.
            boolean planning = random.nextInt(5) == 0;
            Spans span = spans.get(start);
            String from = planning ? MavenBuild.PLUGIN_STARTS : MavenBuild.PLAN_IS_MADE;
            long delay = (long) (random.nextDouble() * (planning ? span.planning : span.working));
            String name = "kill " + round + " of a " + start + " build, " + delay + " ms after " + from;

            boolean hit = kill(checkout, from, delay);

            clean.assertWhole(checkout, name);
            String outcome = checkout.tree().equals(before)
                    ? "before the first output"
                    : clean.matches(checkout) ? "after the last output" : "between outputs";
            MavenBuild.run(checkout);
            clean.assertEqual(checkout, name);
            if (hit) {
                campaign.count("kill -9, " + start + " build", outcome);
                round++;
            } else {
                spans.put(start, planning ? new Spans(delay, span.working) : new Spans(span.planning, delay));
            }
        }
        Survivors.assertNone(checkout, "tools that outlived a kill end by themselves");
    }

    private Spans measure(Checkout checkout) throws Exception {
        try (MavenBuild build = new MavenBuild(checkout)) {
            build.awaitLine(MavenBuild.PLUGIN_STARTS);
            Instant start = Instant.now();
            build.awaitLine(MavenBuild.PLAN_IS_MADE);
            Instant planned = Instant.now();
            build.awaitLine(MavenBuild.PLUGIN_ENDS);
            Spans spans = new Spans(
                    Duration.between(start, planned).toMillis(),
                    Duration.between(planned, Instant.now()).toMillis());
            build.succeed();
            clean.assertEqual(checkout, "a build with no fault");
            return spans;
        }
    }

    /** Whether the plugin was still at work. */
    private static boolean kill(Checkout checkout, String from, long delay) throws Exception {
        try (MavenBuild build = new MavenBuild(checkout)) {
            build.awaitLine(from);
            Thread.sleep(delay);
            build.signal("KILL");
            assertThat(build.status()).as(build.log()).isIn(0, 137);
            return !build.log().contains(MavenBuild.PLUGIN_ENDS);
        }
    }

    @ParameterizedTest
    @CsvSource({"INT, 130", "TERM, 143"})
    void aSignalLeavesNoProcess(String signal, int status, @TempDir Path temporary) throws Exception {
        Random random = campaign.random(signal);
        Checkout checkout = new Checkout(temporary, "demo");
        Project project = checkout.project();
        String launcher = "-Drocm.compilerLauncher="
                + project.script("launcher", "if [ -f hang ]; then sleep 600 & : >hanging; wait; fi\nexec \"$@\"");
        for (int round = 0; round < campaign.rounds(3); round++) {
            String name = "SIG" + signal + " " + round;
            Start.of(round % 2).prepare(checkout, random);
            project.write("hang", "");
            try (MavenBuild build = new MavenBuild(checkout, launcher)) {
                build.awaitLine("] compile ");
                for (int wait = 0; wait < 6000 && !Files.exists(project.path("hanging")); wait++) {
                    Thread.sleep(10);
                }
                assertThat(project.path("hanging")).exists();
                Thread.sleep(random.nextInt(50));
                build.signal(signal);
                assertThat(build.status()).as(build.log()).isEqualTo(status);
                assertThat(build.log()).doesNotContain("\tat ");
            } finally {
                Survivors.assertNone(checkout, name);
            }
            clean.assertWhole(checkout, name);
            project.delete("hang").delete("hanging");
            MavenBuild.run(checkout, launcher);
            clean.assertEqual(checkout, name);
            campaign.count("SIG" + signal + " while a tool and its child run", "no process left");
        }
    }

    @Test
    void fourBuildsShareOneCache(@TempDir Path temporary) throws Exception {
        Random random = campaign.random("one cache");
        List<Checkout> checkouts = new ArrayList<>();
        for (int i = 0; i < 4; i++) {
            checkouts.add(new Checkout(temporary, "demo" + i));
        }
        for (int round = 0; round < campaign.rounds(2); round++) {
            for (Checkout checkout : checkouts) {
                Start.COLD.prepare(checkout, random);
            }
            // In a cache this small, each build evicts what the others are using.
            boolean evicting = round % 2 == 1;
            String size = "-Drocm.cacheSize=" + (evicting ? "50kB" : "1GB");

            together(checkouts, size);

            for (Checkout checkout : checkouts) {
                clean.assertEqual(checkout, "four builds, round " + round);
            }
            Checkout next = checkouts.get(random.nextInt(checkouts.size()));
            next.clean();
            String log = MavenBuild.run(next, size);
            if (!evicting) {
                assertThat(log).doesNotContain("] compile ");
            }
            clean.assertEqual(next, "after four builds, round " + round);
            campaign.count("Four builds on one cache", evicting ? "right result, while evicting" : "right result");
        }
    }

    @Test
    void twoBuildsShareOneFolder(@TempDir Path temporary) throws Exception {
        Random random = campaign.random("one folder");
        Checkout checkout = new Checkout(temporary, "demo");
        for (int round = 0; round < campaign.rounds(3); round++) {
            Start.of(round).prepare(checkout, random);

            List<String> logs = together(List.of(checkout, checkout));

            clean.assertEqual(checkout, "two builds, round " + round);
            assertThat(logs).filteredOn(log -> log.contains("] compile ")).hasSizeLessThan(2);
            assertThat(MavenBuild.run(checkout)).doesNotContain("] compile ");
            clean.assertEqual(checkout, "after two builds, round " + round);
            boolean met = logs.stream().anyMatch(log -> log.contains("Waiting for another build"));
            campaign.count("Two builds in one folder", met ? "right result, one waited" : "right result");
        }
    }

    private static List<String> together(List<Checkout> checkouts, String... arguments) throws Exception {
        List<MavenBuild> builds = new ArrayList<>();
        try {
            for (Checkout checkout : checkouts) {
                builds.add(new MavenBuild(checkout, arguments));
            }
            List<String> logs = new ArrayList<>();
            for (MavenBuild build : builds) {
                logs.add(build.succeed());
            }
            return logs;
        } finally {
            builds.forEach(MavenBuild::close);
        }
    }
}
