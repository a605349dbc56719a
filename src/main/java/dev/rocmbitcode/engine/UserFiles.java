package dev.rocmbitcode.engine;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * What a build must leave alone, besides the files that its actions read.
 *
 * @param selections sets of input files. No output may match one, whether or not the file exists yet
 * @param searched folders of the user's headers, in which outputs may be added, but not replace or remove a file
 * @param buildDirectory the folder whose files are all disposable. Outside it, a file in the output folder may be the
 *     user's
 */
public record UserFiles(
        List<Selection> selections, List<Path> searched, Optional<Path> buildDirectory, Neighbours neighbours) {
    public static final UserFiles NONE = new UserFiles(List.of(), List.of(), Optional.empty(), new Neighbours() {});

    /** The other modules that may write to the same places. By default there are none. */
    public interface Neighbours {
        /** The folders that they take inputs from. */
        default List<Selection> inputs() {
            return List.of();
        }

        /** The folders that their configuration names, which are protected as {@link UserFiles#searched} ones are. */
        default List<Path> searched() {
            return List.of();
        }

        /** Reserves the outputs of some actions for this module, or fails if another module has reserved one. */
        default void claim(List<Action> actions) throws IOException {}

        /** Whether another module has claimed a directory entry, which must then stay. */
        default boolean writes(Path entry) {
            return false;
        }
    }

    /**
     * The files of a folder that the build takes as inputs.
     *
     * @param what a description that completes "which is among", as in "the public headers of wave"
     * @param selects tests a name relative to the folder, with forward slashes
     */
    public record Selection(String what, Path folder, Predicate<String> selects) {}
}
