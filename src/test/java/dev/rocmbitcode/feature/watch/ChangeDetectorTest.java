package dev.rocmbitcode.feature.watch;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.time.Duration;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** Each test lists what the polls find, one after another. No folder is listened to, so there are no events. */
class ChangeDetectorTest {
    private static final Path A = Path.of("a.hip");
    private static final Path B = Path.of("b.hip");

    @Test
    void aBurstOfSavesIsOneChange() throws Exception {
        assertThat(await(List.of(Map.of(A, "1"), Map.of(A, "2"), Map.of(A, "2", B, "1"), Map.of(A, "2", B, "1"))))
                .containsExactlyInAnyOrder(A, B);
    }

    @Test
    void aFileThatCameAndWentIsNoChangeAndPollingGoesOn() throws Exception {
        assertThat(await(List.of(Map.of(A, "1"), Map.of(), Map.of(), Map.of(B, "1"), Map.of(B, "1"))))
                .containsExactly(B);
    }

    private static Set<Path> await(List<Map<Path, String>> polls) throws Exception {
        Iterator<Map<Path, String>> next = polls.iterator();
        try (ChangeDetector detector = new ChangeDetector(next::next, Set::of, Duration.ZERO)) {
            return detector.await();
        }
    }
}
