package dev.rocmbitcode.engine.cache;

import dev.rocmbitcode.base.io.AtomicFiles;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;

/**
 * A place that keeps cache entries by name. It never fails a build: a store in trouble warns once, and then reports
 * misses or ignores writes.
 */
public interface Store {
    /** An entry's content, or null if the store lacks it. A store may give up on a blob that is larger than the limit. */
    @Nullable
    InputStream open(String name, long limit);

    /** Whether the store has an entry. Asking counts as a use of the entry for eviction. */
    boolean has(String name);

    /** Adds or replaces an entry, and tells whether that worked. */
    boolean put(String name, AtomicFiles.Content content);

    /** Reports that an entry's content is corrupt or does not match its name. */
    void damaged(String name);

    boolean isWritable();

    /** Whether writes are slow enough that they should happen in the background. */
    boolean isSlow();

    /** Ends a build's use of it. */
    void finish();
}
