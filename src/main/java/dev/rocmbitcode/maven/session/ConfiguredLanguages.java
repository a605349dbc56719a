package dev.rocmbitcode.maven.session;

import dev.rocmbitcode.build.config.Values;
import dev.rocmbitcode.model.library.Language;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** The languages that a module's POM names, for the goals that take no parameters of a library. */
public record ConfiguredLanguages(MavenModule module) {
    /** Whether the module may need HIP: it names that language, or none. */
    public boolean needHip() {
        List<String> written = new ArrayList<>(
                ConfiguredFolders.values(module.project(), BuildCacheOptOut.PLUGIN, Pattern.compile("language")));
        written.add(module.expressions().evaluate("${rocm.language}"));
        List<Language> named =
                Values.elements(written).stream().map(Language::parse).toList();
        return named.isEmpty() || named.contains(Language.HIP);
    }
}
