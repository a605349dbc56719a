package dev.rocmbitcode.engine.cache;

import dev.rocmbitcode.io.AtomicFiles;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;

/**
 * A place that keeps cache entries by name. It never fails a build: a store in trouble says so once, and then has
 * nothing and takes nothing.
 */
public interface Store {
    /** An entry's content, or null if the store lacks it. A store may give up on one that is larger than the limit. */
    @Nullable
    InputStream open(String name, long limit);

    /** Whether it has an entry, which counts as a use. */
    boolean has(String name);

    /** Adds or replaces an entry, and tells whether that worked. */
    boolean put(String name, AtomicFiles.Content content);

    /** Hears that an entry is not what its name promises. */
    void damaged(String name);

    boolean isWritable();

    /** Whether a build should go on while it is written to. */
    boolean isSlow();

    /** Ends a build's use of it. */
    void finish();
}
