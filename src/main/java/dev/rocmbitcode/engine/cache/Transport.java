package dev.rocmbitcode.engine.cache;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.function.LongConsumer;

/** Moves files to and from a server. Each call reports the bytes moved so far, and stops if that report throws. */
public interface Transport extends Closeable {
    /** Downloads a file, and tells whether the server has it. */
    boolean get(String name, Path target, LongConsumer progress) throws IOException;

    boolean exists(String name) throws IOException;

    void put(String name, Path source, LongConsumer progress) throws IOException;
}
