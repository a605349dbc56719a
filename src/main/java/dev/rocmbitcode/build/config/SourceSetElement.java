package dev.rocmbitcode.build.config;

import static java.util.Objects.requireNonNullElse;

import dev.rocmbitcode.model.library.Language;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A {@code <sourceSet>}: sources that are switched on and off together. */
public final class SourceSetElement extends CompoundElement {
    @Nullable
    Switch enabled;

    @Nullable
    String language;

    @Nullable
    List<String> compilerArguments;

    @Nullable
    String directory;

    @Nullable
    List<String> includes;

    @Nullable
    List<String> excludes;

    @Nullable
    List<String> defines;

    @Nullable
    List<String> publicDefines;

    @Nullable
    List<String> includeDirectories;

    @Nullable
    List<String> gpuTargets;

    @Nullable
    List<SourceSetElement> sourceSets;

    boolean isEnabled() {
        return enabled == null || enabled.isOn();
    }

    Optional<Language> language() {
        return Values.text(language).map(Language::parse);
    }

    List<SourceSetElement> children() {
        return requireNonNullElse(sourceSets, List.of());
    }
}
