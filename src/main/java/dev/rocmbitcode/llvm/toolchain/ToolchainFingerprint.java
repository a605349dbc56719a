package dev.rocmbitcode.llvm.toolchain;

import dev.rocmbitcode.base.io.Sha256;
import java.io.File;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;

/** Computes a digest of everything that affects a toolchain's output, since its version text is not enough. */
final class ToolchainFingerprint {
    private static final long LARGE = 10_000_000;

    private final RecordingFileSystem fileSystem;
    private final Path root;
    private final Sha256 digest = new Sha256();
    private final Set<Path> hashed = new HashSet<>();
    private final Map<Path, FutureTask<String>> digests = new HashMap<>();

    ToolchainFingerprint(RecordingFileSystem fileSystem, Path root) {
        this.fileSystem = fileSystem;
        this.root = root;
    }

    /** Adds text, without the install's path, so that a copy of it elsewhere has the same digest. */
    void addText(String text) {
        digest.add(text.replace(root.toString(), ""));
    }

    /** Starts to hash files that will be added, each in a thread of its own if it is large, as LLVM's programs are. */
    void startHashing(Collection<Path> files) {
        for (Path file : files) {
            Path real = RecordingFileSystem.real(file);
            if (fileSystem.isFile(file) && !digests.containsKey(real)) {
                FutureTask<String> hashing = new FutureTask<>(() -> Sha256.of(real));
                digests.put(real, hashing);
                if (real.toFile().length() > LARGE) {
                    Thread thread = new Thread(hashing, "rocm-bitcode-fingerprint");
                    thread.setDaemon(true);
                    thread.start();
                }
            }
        }
    }

    /** Adds the name and the content of each file that exists. */
    void addFiles(Collection<Path> files) throws IOException {
        startHashing(files);
        for (Path file : files) {
            Path real = RecordingFileSystem.real(file);
            FutureTask<String> hashing = digests.get(real);
            if (hashing != null && hashed.add(real)) {
                digest.add(String.valueOf(file.getFileName())).add(finish(hashing));
            }
        }
    }

    private static String finish(FutureTask<String> hashing) throws IOException {
        // This does nothing if a thread has started it.
        hashing.run();
        try {
            return hashing.get();
        } catch (ExecutionException e) {
            throw e.getCause() instanceof IOException cause ? cause : new IOException(e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("the build was interrupted");
        }
    }

    /**
     * Adds a command that clang's driver has run. It names the real compiler, whatever launcher stands in front of
     * that, and it shows each argument and file that a wrapper or a configuration file has put in.
     */
    void addCommand(List<String> words) throws IOException {
        for (String word : words) {
            addText(word);
            File named = new File(word.startsWith("-") ? word.replaceFirst("^[^=]*=", "") : word);
            if (named.isAbsolute() && named.isFile()) {
                addFiles(List.of(named.toPath()));
            }
        }
    }

    String hex() {
        return digest.hex();
    }
}
