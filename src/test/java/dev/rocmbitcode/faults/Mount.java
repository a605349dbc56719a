package dev.rocmbitcode.faults;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.rocmbitcode.testing.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** A file system over a test's own folder. Where mounting is not allowed, the test is skipped. */
record Mount(Path folder) implements AutoCloseable {
    static final int PAGE = 4096;

    static Mount small(Path folder) throws IOException {
        return mount(folder, "-t", "tmpfs", "-o", "size=4m", "tmpfs");
    }

    /** Permissions would not hold root back. */
    static Mount readOnly(Path folder) throws IOException {
        Mount mount = mount(folder, "--bind", "-o", "ro", folder.toString());
        if (Files.isWritable(folder)) {
            mount.close();
            throw new AssertionError(folder + " can still be written");
        }
        return mount;
    }

    private static Mount mount(Path folder, String... arguments) throws IOException {
        Files.createDirectories(folder);
        Programs.Outcome outcome = Programs.attempt(folder.getParent(), Map.of(), "mount", List.of(arguments), folder);
        assumeTrue(outcome.status() == 0, "This fault needs the right to mount: " + outcome.output());
        return new Mount(folder);
    }

    void fillBut(int pages) throws IOException {
        long free = Files.getFileStore(folder).getUsableSpace();
        Files.write(folder.resolve("filler"), new byte[(int) Math.max(0, free - (long) pages * PAGE)]);
    }

    void makeRoom() throws IOException {
        Files.delete(folder.resolve("filler"));
    }

    @Override
    public void close() {
        Programs.run(folder.getParent(), "umount", "--lazy", folder);
    }
}
