package dev.rocmbitcode.llvm.toolchain.packed;

import java.io.IOException;
import java.nio.file.Path;

/** Fetches a jar from Maven's repositories. */
public interface ArtifactSource {
    /**
     * Gives the jar in the local repository.
     *
     * @param coordinates groupId:artifactId:version
     * @throws IOException with Maven's reason, if it cannot be had
     */
    Path resolve(String coordinates, String classifier) throws IOException;
}
