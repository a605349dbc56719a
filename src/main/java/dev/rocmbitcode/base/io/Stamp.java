package dev.rocmbitcode.base.io;

import static java.util.Objects.requireNonNull;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Map;
import java.util.Optional;

/**
 * A file's metadata, used to detect changes without reading the file. A program can restore a size and a modification
 * time, but not a change time, so equal stamps mean equal content once the stamp has {@linkplain #isSettled settled}.
 *
 * @param token size, modification time, change time and inode
 * @param changed the change time
 * @param regular whether this is a regular file
 */
public record Stamp(String token, Instant changed, boolean regular) {
    private static final Duration FINE_TICK = Duration.ofMillis(20);
    private static final Duration COARSE_TICK = Duration.ofSeconds(2);

    /** The stamp of a file or folder, by default after following links; empty where there is none. */
    public static Optional<Stamp> of(Path path, LinkOption... options) {
        boolean unix = File.separatorChar == '/';
        try {
            Map<String, Object> stat = Files.readAttributes(
                    path,
                    unix ? "unix:size,lastModifiedTime,isRegularFile,ctime,ino" : "size,lastModifiedTime,isRegularFile",
                    options);
            Instant modified = ((FileTime) requireNonNull(stat.get("lastModifiedTime"))).toInstant();
            Instant changed = stat.get("ctime") instanceof FileTime time ? time.toInstant() : modified;
            String token = stat.get("size") + " " + text(modified) + " " + text(changed) + " " + stat.get("ino");
            return Optional.of(new Stamp(token, changed, Boolean.TRUE.equals(stat.get("isRegularFile"))));
        } catch (IOException absentOrUnreadable) {
            return Optional.empty();
        }
    }

    /** Whether a write after the given moment would be sure to get another change time. */
    public boolean isSettled(Instant now) {
        return changed.plus(isCoarse() ? COARSE_TICK : FINE_TICK).isBefore(now);
    }

    /** Whether the file may have been written between then and now. A time in the future is a wrong clock. */
    public boolean mayHaveChangedSince(Instant start) {
        Instant latest = isCoarse() ? changed.plus(COARSE_TICK) : changed;
        return latest.isAfter(start) && changed.isBefore(Instant.now().plus(COARSE_TICK));
    }

    private boolean isCoarse() {
        return changed.equals(changed.truncatedTo(ChronoUnit.SECONDS));
    }

    private static String text(Instant time) {
        return time.getEpochSecond() + "." + time.getNano();
    }
}
