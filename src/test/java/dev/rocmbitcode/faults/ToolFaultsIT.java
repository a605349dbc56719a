package dev.rocmbitcode.faults;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rocmbitcode.testing.Llvm;
import dev.rocmbitcode.testing.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Random;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A compiler or a linker that misbehaves for one target, while the other's work goes on. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class ToolFaultsIT {
    private final Campaign campaign = Campaign.configured();
    private CleanBuilds clean;
    private Checkout checkout;

    @BeforeAll
    void wrapTheTools(@TempDir Path temporary) throws IOException {
        clean = new CleanBuilds(temporary);
        checkout = new Checkout(temporary, "demo");
        Project project = checkout.project();
        project.property("rocm.compilerLauncher", project.script("clang", wrapper("clang", "")))
                .property(
                        "rocm.llvmLink",
                        project.script(
                                "llvm-link", wrapper("llvm-link", Llvm.any().bin() + "/llvm-link")))
                .run("stage");
    }

    private static String wrapper(String tool, String program) {
        return "if [ -f %1$s.fault ]; then . ./%1$s.fault; fi\nexec %2$s \"$@\"".formatted(tool, program);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '#', textBlock = """
            crashes halfway                # 17 # was killed by signal 11  # echo half >"$out"; ulimit -c 0; kill -SEGV $$
            hangs past the timeout         # 3  # did not finish in time   # sleep 600 & sleep 600
            prints 100 MB and fails        # 3  # more bytes are left out  # yes noise | head -c 100000000; exit 1
            succeeds and writes nothing    # 6  # did not write            # exit 0
            """)
    void aToolThatFailsIsAClearError(String fault, int rounds, String cause, String script) throws Exception {
        Random random = campaign.random(fault);
        Project project = checkout.project();
        for (int round = 0; round < campaign.rounds(rounds); round++) {
            String file = arm(script, round, random);
            String name = fault + ", " + file + ", round " + round;
            project.property("rocm.timeout", fault.startsWith("hangs") ? "3s" : "10m");
            try {
                String failure = project.failure("stage");
                assertThat(failure.length()).isLessThan(5 << 20);
                clean.assertClearFailure(checkout, failure, cause, name);
            } finally {
                project.delete(file).property("rocm.timeout", "10m");
                Survivors.assertNone(checkout, name);
            }
            clean.assertRecovery(checkout, name);
            campaign.count("A tool " + fault, "clear error, no process left");
        }
    }

    @Test
    void aToolThatPrints100MegabytesAndSucceedsIsCutShort() throws IOException {
        Random random = campaign.random("noise");
        for (int round = 0; round < campaign.rounds(3); round++) {
            String file = arm("yes noise | head -c 100000000 >&2", round, random);
            try {
                String log = checkout.project().run("stage").text();
                assertThat(log.length()).isBetween(100_000, 200_000);
                assertThat(log.contains("more bytes are left out")).isTrue();
            } finally {
                checkout.project().delete(file);
            }
            clean.assertEqual(checkout, file + ", round " + round);
            checkout.clean();
            clean.assertRecovery(checkout, file + ", round " + round);
            campaign.count("A tool prints 100 MB and succeeds", "right result");
        }
    }

    /** Makes one run of a tool commit a fault, with its output's name in $out, and gives the file that does so. */
    private String arm(String script, int round, Random random) throws IOException {
        Start.of(round % 2).prepare(checkout, random);
        String file = (random.nextBoolean() ? "clang" : "llvm-link") + ".fault";
        String target = checkout.revision().targets().split(",", -1)[random.nextInt(2)];
        Files.deleteIfExists(checkout.project().path("committed"));
        checkout.project().write(file, """
                out= previous=
                for word; do [ "$previous" = -o ] && out=$word; previous=$word; done
                case "$*" in *%s*) if mkdir committed 2>/dev/null; then %s; fi;; esac
                """.formatted(target, script));
        return file;
    }
}
