package dev.rocmbitcode.model.library;

import static java.util.Objects.requireNonNullElse;

import dev.rocmbitcode.base.error.BuildException;
import dev.rocmbitcode.base.error.Spelling;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The GPU targets and code object versions of a library. Each combination is one variant.
 *
 * @param fileName a pattern with {name}, {target} and {cov}, or null for the default
 */
public record Matrix(
        List<NamedTarget> targets,
        boolean keepFeatures,
        List<CodeObjectVersion> versions,
        @Nullable String fileName) {
    private static final Pattern PLACEHOLDER = Pattern.compile("\\{([^{}]*)}");

    /** One variant for each distinct name, target and version, in the order given. */
    public List<Variant> variants(String library) {
        Map<NamedTarget, Set<GpuTarget>> ids = new LinkedHashMap<>();
        for (NamedTarget entry : targets) {
            GpuTarget built = keepFeatures ? entry.id() : entry.id().withoutFeatures();
            // An alias and its processor each get a file.
            for (String name : List.of(entry.id().processor(), entry.name())) {
                ids.computeIfAbsent(new NamedTarget(name, built), key -> new LinkedHashSet<>())
                        .add(entry.id());
            }
        }
        Limit.VARIANTS.check((long) ids.size() * Set.copyOf(versions).size(), library);
        List<Variant> variants = new ArrayList<>();
        ids.forEach((built, served) -> {
            for (CodeObjectVersion version : new LinkedHashSet<>(versions)) {
                String file = fileName(library, built, version);
                variants.add(new Variant(built.name(), built.id(), List.copyOf(served), version, file));
            }
        });
        return variants;
    }

    private String fileName(String library, NamedTarget target, CodeObjectVersion version) {
        String pattern = requireNonNullElse(
                fileName,
                version == CodeObjectVersion.NONE ? "lib{name}_{target}.bc" : "lib{name}_{target}_co{cov}.bc");
        Map<String, String> values =
                Map.of("name", library, "target", target.name() + target.id().fileSuffix(), "cov", version.toString());
        return PLACEHOLDER.matcher(pattern).replaceAll(placeholder -> {
            String value = values.get(placeholder.group(1));
            if (value == null) {
                throw new BuildException("fileName '" + pattern + "' has the unknown placeholder " + placeholder.group()
                        + ". Use {name}, {target} and {cov}."
                        + Spelling.hint(placeholder.group(), List.of("{name}", "{target}", "{cov}")));
            }
            return Matcher.quoteReplacement(value);
        });
    }
}
