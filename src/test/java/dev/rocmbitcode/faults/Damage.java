package dev.rocmbitcode.faults;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.Arrays;
import java.util.List;
import java.util.Random;

/** What can happen to a file. */
enum Damage {
    FLIP,
    TRUNCATE,
    EMPTY,
    DELETE;

    static Damage any(Random random) {
        return List.of(values()).get(random.nextInt(values().length));
    }

    /** Keeps the modification time, so that it gives nothing away. */
    void inflict(Path file, Random random) throws IOException {
        byte[] bytes = Files.readAllBytes(file);
        if (this == DELETE || bytes.length == 0) {
            Files.delete(file);
            return;
        }
        FileTime modified = Files.getLastModifiedTime(file);
        int at = (int) (random.nextDouble() * bytes.length);
        if (this == FLIP) {
            bytes[at] ^= (byte) (1 << random.nextInt(Byte.SIZE));
        }
        Files.write(file, this == FLIP ? bytes : Arrays.copyOf(bytes, this == TRUNCATE ? at : 0));
        Files.setLastModifiedTime(file, modified);
    }
}
