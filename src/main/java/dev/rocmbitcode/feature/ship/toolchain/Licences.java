package dev.rocmbitcode.feature.ship.toolchain;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.rocmbitcode.build.config.Globs;
import dev.rocmbitcode.llvm.toolchain.Toolchain;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;

/** Finds the licences of a toolchain's files. */
final class Licences {
    private static final Path DEBIAN_PACKAGES = Path.of("/var/lib/dpkg/info");
    private static final String[] NAMES = {
        "LICEN*",
        "share/doc/**/LICEN*",
        "share/doc/**/COPYING*",
        "share/doc/**/NOTICE*",
        "share/doc/**/copyright",
        "share/licenses/**"
    };

    private Licences() {}

    /** Adds those of the install, and of each of the distribution's packages that has given a file. */
    static void add(Toolchain toolchain, FileMirror mirror) throws IOException {
        Set<String> files = Set.copyOf(mirror.files());
        for (String list : Globs.scan(DEBIAN_PACKAGES, List.of("*.list"), List.of())) {
            // A package may list /lib for what lies in /usr/lib.
            if (Files.readAllLines(DEBIAN_PACKAGES.resolve(list), ISO_8859_1).stream()
                    .anyMatch(file -> files.contains(file) || files.contains("/usr" + file))) {
                mirror.add(Path.of("/usr/share/doc", list.replaceFirst("(:.*)?\\.list$", ""), "copyright"));
            }
        }
        // Debian's files refer to the first folder. Other distributions keep all licences in the second.
        mirror.add(Path.of("/usr/share/common-licenses"), "*");
        mirror.add(Path.of("/usr/share/licenses"), "**");
        if (!toolchain.isDistribution()) {
            mirror.add(toolchain.root(), NAMES);
        }
    }
}
