package dev.rocmbitcode.build.config;

import dev.rocmbitcode.model.library.Language;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;

/** Which languages a library's configuration uses. This is read before the toolchain is found, because only HIP needs ROCm. */
public record Languages(ModuleInfo module, LibraryConfig config) {
    /** The language of the files in the source directory. */
    Language ofSources() {
        return config.text("language").map(Language::parse).orElse(Language.HIP);
    }

    /** Whether the library has HIP among its sources, or a host library. */
    public boolean needHip() {
        return used().contains(Language.HIP)
                || config.text("hostSourceDirectory").isPresent()
                || exists(DefaultFolders.HOST_SOURCES);
    }

    /**
     * The language of the library's own options. A library with nothing but prebuilt files has no language, and gets HIP's options where it can.
     */
    Language ofOptions(boolean hipWouldDo) {
        return used().stream().findFirst().orElse(hipWouldDo ? Language.HIP : Language.C);
    }

    /** The languages that the library may have sources in, its own first. */
    private List<Language> used() {
        List<Language> languages = new ArrayList<>();
        addSets(config.elements("sourceSets", SourceSetElement.class), ofSources(), languages);
        boolean describedElsewhere =
                !languages.isEmpty() || !config.elements("prebuilt").isEmpty();
        if (!describedElsewhere
                || config.text("language").isPresent()
                || config.text("sourceDirectory").isPresent()
                || exists(Language.HIP.sourceFolder())) {
            languages.add(0, ofSources());
        }
        return languages;
    }

    private static void addSets(List<SourceSetElement> sets, Language inherited, List<Language> languages) {
        for (SourceSetElement set : sets) {
            if (set.isEnabled()) {
                Language language = set.language().orElse(inherited);
                languages.add(language);
                addSets(set.children(), language, languages);
            }
        }
    }

    private boolean exists(String folder) {
        return Files.exists(module.inputs().examine(module.paths().resolve(folder)));
    }
}
