package dev.rocmbitcode.llvm.toolchain;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** Finds the files from which clang takes more arguments, and those that they name in turn. */
final class ConfigurationFiles {
    private static final Pattern FOLDER = Pattern.compile("(?m)^(?:System|User) configuration file directory: (.+)$");
    private static final Pattern FILE = Pattern.compile("(?m)^Configuration file: (.+)$");

    private final RecordingFileSystem fileSystem;
    private final List<Path> folders = new ArrayList<>();
    private final Set<Path> found = new LinkedHashSet<>();
    private final Set<Path> read = new LinkedHashSet<>();

    private ConfigurationFiles(RecordingFileSystem fileSystem) {
        this.fileSystem = fileSystem;
    }

    /**
     * The configuration files that clang has read, and all others in the folders that it searches, because which one it
     * picks depends on the target and a build has several. Listing the folders also makes the next build notice a new
     * file.
     *
     * @param log what {@code clang -v} has printed
     */
    static Set<Path> of(RecordingFileSystem fileSystem, String log) {
        ConfigurationFiles files = new ConfigurationFiles(fileSystem);
        FOLDER.matcher(log)
                .results()
                .forEach(match -> files.folders.add(Path.of(match.group(1).strip())));
        ToolchainProbe.installedDirectory(log).ifPresent(files.folders::add);
        FILE.matcher(log)
                .results()
                .forEach(match -> files.add(Path.of(match.group(1).strip())));
        files.folders.forEach(folder -> fileSystem.list(folder, ".*\\.cfg").forEach(files::add));
        return files.found;
    }

    private void add(Path file) {
        // Paths in a file are relative to the folder that it was found in, even if the file is a symbolic link.
        Path folder = file.resolveSibling("");
        if (!fileSystem.isFile(file)
                || !read.add(RecordingFileSystem.real(folder).resolve(file.getFileName()))) {
            return;
        }
        found.add(file);
        String text = fileSystem
                .read(file)
                .replace("\uFEFF", "")
                .replaceAll("(?m)^\\s*#.*", "")
                .replaceAll("\\\\\\r?\\n", "");
        for (String word : ClangWords.split(text)) {
            String argument = word.replace("<CFGDIR>", folder + "/");
            if (argument.startsWith("@")) {
                add(folder.resolve(argument.substring(1)));
            } else if (argument.startsWith("--config=")) {
                String name = argument.substring("--config=".length());
                add(folder.resolve(name));
                folders.forEach(searched -> add(searched.resolve(name)));
            }
        }
    }
}
