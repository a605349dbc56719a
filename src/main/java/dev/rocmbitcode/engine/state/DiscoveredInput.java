package dev.rocmbitcode.engine.state;

import java.nio.file.Path;

/** A dependency that an action finds only by running, such as an included header. */
public record DiscoveredInput(Kind kind, Path path) {

    /** What about the path matters. */
    public enum Kind {
        CONTENT('c'),
        /** Whether the path exists: a header that was looked for and not found changes the result when it appears. */
        PRESENCE('p'),

        /** Whether the file can be run, which a digest of its content does not show. */
        MODE('m'),
        /** The build's timestamp, which the file at the path uses through a macro such as {@code __DATE__}. */
        CLOCK('t');

        /** Stands for the kind in the journal and the cache. */
        final char code;

        Kind(char code) {
            this.code = code;
        }

        static Kind of(char code) {
            return switch (code) {
                case 'c' -> CONTENT;

                case 'm' -> MODE;
                case 't' -> CLOCK;
                default -> PRESENCE;
            };
        }
    }
}
