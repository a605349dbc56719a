package dev.rocmbitcode.engine;

import java.io.IOException;

/**
 * The work of one action, as a record of all its settings. A record has no state but its components, and the engine
 * puts every component in the cache key, so a setting cannot be left out of the key by mistake.
 *
 * <p>A component may be text, a number, a boolean, an enum, an {@code Instant}, a {@link Command}, another such record,
 * or an optional, a list, a sorted set or a sorted map of these. A component that holds paths must say what they are for, with
 * {@link Input}, {@link Output} or {@link NameOnly}. Anything else is refused, unless it is {@link Unkeyed}.
 */
public interface Task {
    void run(Job job) throws IOException;
}
