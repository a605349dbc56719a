package dev.rocmbitcode.engine.state;

import java.nio.file.Path;

/** Something that an action found, by running, that it depends on. */
public record DiscoveredInput(Kind kind, Path path) {

    /** What about the path matters. */
    public enum Kind {
        CONTENT('c'),
        /** Whether it is there: a header that was looked for in vain changes the result when it appears. */
        PRESENCE('p'),

        /** Whether the file can be run, which a digest of its content does not show. */
        MODE('m'),
        /** The build's time, which the file at the path asks for. */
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
