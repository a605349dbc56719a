package dev.rocmbitcode.faults;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rocmbitcode.testing.Project;
import dev.rocmbitcode.testing.Run;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.StringJoiner;
import org.codehaus.plexus.util.FileUtils;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Files that are damaged, disks that are full and folders that are read-only. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class FileFaultsIT {
    private static final String FULL = "No space left on device";

    private final Campaign campaign = Campaign.configured();
    private CleanBuilds clean;

    @BeforeAll
    void buildCleanly(@TempDir Path temporary) throws IOException {
        clean = new CleanBuilds(temporary);
    }

    @ParameterizedTest
    @ValueSource(strings = {"outputs", "state", "cache entries"})
    void damageIsMended(String victim, @TempDir Path temporary) throws IOException {
        Random random = campaign.random(victim);
        Checkout checkout = new Checkout(temporary, "demo");
        Project project = checkout.project();
        project.run("stage");
        for (int round = 0; round < campaign.rounds(40); round++) {
            List<Path> files = new ArrayList<>(Checkout.filesIn(
                    switch (victim) {
                        case "outputs" -> project.path("target");
                        case "state" -> project.output(".state");
                        default -> temporary.resolve("cache/v1");
                    }));
            files.removeIf(checkout::isUsers);
            assertThat(files).isNotEmpty();
            Collections.shuffle(files, random);
            StringJoiner name = new StringJoiner(", ", "round " + round + ": ", "");
            for (Path file : files.subList(0, 1 + random.nextInt(Math.max(3, files.size() / 3)))) {
                Damage damage = Damage.any(random);
                damage.inflict(file, random);
                name.add(damage + " " + temporary.relativize(file));
            }
            if (victim.equals("cache entries")) {
                checkout.clean();
            }
            // Not RESHAPED: a dead file that is damaged, or that a damaged journal has lost, counts as the user's.
            checkout.moveTo(random.nextBoolean() ? Revision.FIRST : Revision.EDITED);

            clean.assertRecovery(checkout, name.toString());
            campaign.count("Damaged or deleted " + victim, "right result");
        }
    }

    @ParameterizedTest
    @CsvSource({"output folder, target/rocm-bitcode, 400, 60", "prefix, target/stage, 6, 20"})
    void aFullDiskIsAClearError(String what, String folder, int pagesNeeded, int rounds, @TempDir Path temporary)
            throws IOException {
        Random random = campaign.random(what);
        Checkout checkout = new Checkout(temporary, "demo");
        try (Mount disk = Mount.small(checkout.project().path(folder))) {
            checkout.addUsersFiles();
            for (int round = 0; round < Math.max(3, campaign.rounds(rounds)); round++) {
                Start start = Start.of(round);
                start.prepare(checkout, random);
                // Most builds need far less than a cold one, so small numbers get more of the rounds.
                int pages = (int) (Math.pow(random.nextDouble(), 3) * pagesNeeded);
                String name = "round " + round + ", " + start + ", " + pages + " pages free";
                disk.fillBut(pages);

                String failure = checkout.project().attempt("stage").failure();

                disk.makeRoom();
                if (failure == null) {
                    clean.assertEqual(checkout, name);
                } else {
                    clean.assertClearFailure(checkout, failure, FULL, name);
                }
                clean.assertRecovery(checkout, name);
                campaign.count("Full disk under the " + what, failure == null ? "right result" : "clear error");
            }
        }
    }

    @Test
    void aFullCacheCostsOneWarning(@TempDir Path temporary) throws IOException {
        Random random = campaign.random("full cache");
        Checkout checkout = new Checkout(temporary, "demo");
        try (Mount disk = Mount.small(temporary.resolve("small"))) {
            Files.createSymbolicLink(disk.folder().resolve("discovery"), temporary.resolve("cache/discovery"));
            checkout.project().property("rocm.cacheDirectory", disk.folder());
            for (int round = 0; round < campaign.rounds(15); round++) {
                FileUtils.deleteDirectory(disk.folder().resolve("v1").toFile());
                Start.COLD.prepare(checkout, random);
                int pages = random.nextInt(30);
                String name = "round " + round + ", " + pages + " pages free";
                disk.fillBut(pages);

                assertThat(checkout.project().run("stage").warnings())
                        .as(name)
                        .singleElement()
                        .asString()
                        .contains("Cannot write to the cache", FULL);

                clean.assertEqual(checkout, name);
                disk.makeRoom();
                checkout.clean();
                clean.assertRecovery(checkout, name);
                campaign.count("Full disk under the cache", "right result, one warning");
            }
        }
    }

    @Test
    void aReadOnlyCacheIsStillRead(@TempDir Path temporary) throws IOException {
        Random random = campaign.random("read-only cache");
        Checkout checkout = new Checkout(temporary, "demo");
        for (int round = 0; round < campaign.rounds(5); round++) {
            Start.COLD.prepare(checkout, random);
            checkout.project().run("stage");
            checkout.clean();
            try (Mount cache = Mount.readOnly(temporary.resolve("cache"))) {
                Run restored = checkout.project().run("stage");
                assertThat(restored.commands()).isEmpty();
                assertThat(restored.warnings()).isEmpty();
                clean.assertEqual(checkout, "hits, round " + round);

                checkout.moveTo(checkout.revision().other(random));
                assertThat(checkout.project().run("stage").warnings())
                        .singleElement()
                        .asString()
                        .contains("Cannot write to the cache at " + cache.folder(), "Read-only file system");
                clean.assertEqual(checkout, "misses, round " + round);
            }
            checkout.clean();
            clean.assertRecovery(checkout, "round " + round);
            campaign.count("Read-only cache", "right result, one warning");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"src", "src/main/hip", "src/main/include/demo", "src/main/hip/a.hip"})
    void aReadOnlyTreeWithALinkBuilds(String linked, @TempDir Path temporary) throws IOException {
        Checkout checkout = new Checkout(temporary, "demo");
        Project project = checkout.project();
        Path store = Files.createDirectories(temporary.resolve("store"));
        Files.createSymbolicLink(project.path(linked), Files.move(project.path(linked), store.resolve("moved")));
        try (Mount links = Mount.readOnly(store);
                Mount sources = Mount.readOnly(project.path(""));
                Mount target = Mount.small(sources.folder().resolve("target"))) {
            assertThat(target.folder()).isEmptyDirectory();
            assertThat(project.path(linked).toRealPath()).startsWith(links.folder());
            checkout.addUsersFiles();

            clean.assertRecovery(checkout, linked);
        }
        campaign.count("Read-only, symlinked source tree", "right result");
    }
}
