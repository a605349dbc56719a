package dev.rocmbitcode.engine;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rocmbitcode.base.io.Roots;
import dev.rocmbitcode.base.io.Sha256;
import dev.rocmbitcode.engine.state.Fingerprints;
import dev.rocmbitcode.engine.state.InputSet;
import dev.rocmbitcode.engine.state.Journal;
import dev.rocmbitcode.engine.state.JournalEntry;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class JournalTest {
    private static final InputSet HEADERS = InputSet.of(new TreeMap<>(Map.of("ca.h", "1")));

    @TempDir
    Path directory;

    @Test
    void aWriteThatFailedDoesNotLeaveALaterResultWithoutItsInputs() throws IOException {
        Journal journal = new Journal(directory);
        Files.createDirectory(file());
        assertThatThrownBy(() -> record(journal, "a", "1")).isInstanceOf(IOException.class);
        Files.delete(file());

        record(journal, "b", "1");

        assertThat(new Journal(directory).set(HEADERS.id())).isEqualTo(HEADERS);
    }

    @Test
    void halfAFrameDoesNotHideLaterResults() throws IOException {
        Journal journal = new Journal(directory);
        record(journal, "a", "1");
        Files.writeString(file(), "torn", StandardOpenOption.APPEND);

        record(journal, "b", "1");

        assertThat(new Journal(directory).results())
                .extracting(JournalEntry::id)
                .containsExactly("a", "b");
    }

    @Test
    void aTornJournalIsReadWithoutAWrite() throws IOException {
        record(new Journal(directory), "a", "1");
        Files.writeString(file(), "torn", StandardOpenOption.APPEND);
        byte[] torn = Files.readAllBytes(file());

        assertThat(new Journal(directory).results()).hasSize(1);
        assertThat(file()).hasBinaryContent(torn);
    }

    @Test
    void aFileWhoseSuccessorNeverArrivedIsStillWithdrawn() throws IOException {
        Path library = Files.writeString(directory.resolve("library"), "old");
        Journal killed = new Journal(directory);
        record(killed, "library", Sha256.of(library));
        record(killed, "library", Sha256.of("new".getBytes(UTF_8)));

        Roots roots = new Roots(directory, directory, directory);
        new Outputs(roots, new Journal(directory), new Fingerprints(roots, "", Map.of())).withdraw(result -> true);

        assertThat(library).doesNotExist();
    }

    private Path file() {
        return directory.resolve("journal-1");
    }

    private static void record(Journal journal, String name, String digest) throws IOException {
        journal.record(
                new JournalEntry(
                        name, "scope", true, "recipe", Map.of(), List.of(HEADERS.id()), Map.of(name, digest), 1, ""),
                List.of(HEADERS));
    }
}
