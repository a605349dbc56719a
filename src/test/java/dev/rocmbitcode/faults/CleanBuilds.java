package dev.rocmbitcode.faults;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.Map;

/** What each revision gives in an empty folder with no cache, and the checks against that. */
final class CleanBuilds {
    private final Map<Revision, Map<String, String>> trees = new EnumMap<>(Revision.class);

    CleanBuilds(Path temporary) throws IOException {
        for (Revision revision : Revision.values()) {
            Checkout checkout = new Checkout(temporary, "clean-" + revision).moveTo(revision);
            checkout.project().property("rocm.cache", false).run("stage");
            checkout.assertUsersFilesAreIntact();
            assertThat(checkout.tree()).containsKey(Checkout.PREFIX + "/lib/libdemo_gfx90a.bc");
            trees.put(revision, checkout.tree());
        }
    }

    boolean matches(Checkout checkout) throws IOException {
        return checkout.tree().equals(trees.get(checkout.revision()));
    }

    void assertEqual(Checkout checkout, String round) throws IOException {
        assertThat(checkout.tree()).as(round).containsExactlyInAnyOrderEntriesOf(trees.get(checkout.revision()));
    }

    /** A build that was cut short leaves old files and new ones, and no half of either under a final name. */
    void assertWhole(Checkout checkout, String round) throws IOException {
        checkout.assertUsersFilesAreIntact();
        checkout.tree().forEach((name, digest) -> {
            if (!name.endsWith(".partial")) {
                assertThat(trees.values().stream().map(tree -> tree.get(name)))
                        .as("%s: %s", round, name)
                        .contains(digest);
            }
        });
    }

    /** A build that failed names the cause, and leaves no library that would pass for its own. */
    void assertClearFailure(Checkout checkout, String message, String cause, String round) throws IOException {
        assertThat(message).as(round).containsPattern(cause).doesNotContain("Exception", "\tat ");
        assertWhole(checkout, round);
        Map<String, String> libraries = checkout.tree();
        libraries.keySet().removeIf(name -> !name.matches(Checkout.OUTPUT + "/(lib/.*|manifest.json)"));
        assertThat(trees.get(checkout.revision())).as(round + ": " + message).containsAllEntriesOf(libraries);
    }

    /** The next build equals a clean one, and leaves nothing to do. */
    void assertRecovery(Checkout checkout, String round) throws IOException {
        checkout.project().run("stage");
        assertEqual(checkout, round);
        assertThat(checkout.project().run("stage").commands()).as(round).isEmpty();
    }
}
