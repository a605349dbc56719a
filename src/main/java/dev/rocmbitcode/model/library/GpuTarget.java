package dev.rocmbitcode.model.library;

import static java.util.stream.Collectors.joining;

import dev.rocmbitcode.base.error.BuildException;
import dev.rocmbitcode.base.error.Spelling;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A target ID, such as {@code gfx90a:sramecc+:xnack-}, or {@code amdgcn} for code that names no processor.
 *
 * @param features each a name and a sign, in the alphabetical order that code objects use
 */
public record GpuTarget(String processor, List<String> features) {
    /** The name that stands for every processor. */
    public static final String ANY = "amdgcn";

    private static final Pattern PROCESSOR = Pattern.compile(ANY + "|gfx[0-9a-z]+(-[0-9a-z]+)*");
    private static final List<String> FEATURES = List.of("sramecc", "xnack");

    public GpuTarget {
        String id = processor + features.stream().map(feature -> ":" + feature).collect(joining());
        if (!PROCESSOR.matcher(processor).matches()) {
            throw invalid(
                    id,
                    "it must start with a processor such as gfx90a or gfx11-generic."
                            + Spelling.hint(processor, List.of(ANY, "gfx" + processor.replaceFirst("^[a-z_]*", ""))));
        }
        if (processor.equals(ANY) && !features.isEmpty()) {
            throw invalid(id, "amdgcn leaves every feature to the consumer. Remove them, or name a processor.");
        }
        Set<String> seen = new HashSet<>();
        for (String feature : new TreeSet<>(features)) {
            String name = feature.replaceFirst("[+-]$", "");
            if (!FEATURES.contains(name)) {
                throw invalid(id, "the features are sramecc and xnack." + Spelling.hint(name, FEATURES));
            }
            if (name.equals(feature)) {
                throw invalid(id, "write " + name + "+ or " + name + "-.");
            }
            if (!seen.add(name)) {
                throw invalid(id, "it turns " + name + " both on and off. List two targets instead.");
            }
        }
        features = List.copyOf(new TreeSet<>(features));
    }

    /** Reads a target ID in any letter case, with its features in any order. */
    public static GpuTarget parse(String text) {
        List<String> parts = Arrays.stream(text.toLowerCase(Locale.ROOT).split(":", -1))
                .map(String::strip)
                .toList();
        return new GpuTarget(
                parts.get(0),
                parts.stream().skip(1).filter(part -> !part.isEmpty()).toList());
    }

    private static BuildException invalid(String id, String reason) {
        return new BuildException("'" + id + "' is not a GPU target: " + reason);
    }

    public GpuTarget withoutFeatures() {
        return new GpuTarget(processor, List.of());
    }

    /**
     * Whether code built for this target also runs on the other: the same processor, and no feature that the other
     * lacks.
     */
    public boolean covers(GpuTarget other) {
        return processor.equals(other.processor) && other.features.containsAll(features);
    }

    /** Whether a file built for this target may be linked into code for the other. */
    public boolean serves(GpuTarget other) {
        return isAny() || covers(other);
    }

    /** Of some things that were each made for a target: those for this one, or else for its processor, or else for all GPUs. */
    public <T> List<T> closest(List<T> all, Function<T, String> target) {
        return Stream.<Predicate<String>>of(
                        toString()::equals, text -> text.split(":", -1)[0].equals(processor), ANY::equals)
                .map(fits -> all.stream()
                        .filter(each -> fits.test(target.apply(each)))
                        .toList())
                .filter(found -> !found.isEmpty())
                .findFirst()
                .orElse(List.of());
    }

    /** Whether it is {@code amdgcn}. */
    public boolean isAny() {
        return processor.equals(ANY);
    }

    /** Whether another of some targets covers this one. Clang refuses a processor both with and without features. */
    public boolean isCoveredByAnother(List<GpuTarget> targets) {
        return targets.stream().anyMatch(other -> !other.equals(this) && other.covers(this));
    }

    public boolean isGeneric() {
        return processor.endsWith("-generic");
    }

    /** The processor's generation: 9 for gfx90a and gfx9-4-generic, 12 for gfx1200 and gfx1250-strict. */
    public int generation() {
        int dash = processor.indexOf('-');
        String digits = processor.substring(3, dash < 0 ? processor.length() : dash);
        String major = isGeneric() ? digits : digits.replaceFirst("..$", "");
        return major.matches("\\d{1,4}") ? Integer.parseInt(major) : 0;
    }

    /** The number of lanes in a wave, unless an argument asks for another. It is 0 for {@code amdgcn}. */
    public int defaultWaveSize() {
        return isAny() ? 0 : generation() < 10 ? 64 : 32;
    }

    /** The features as part of a file name: {@code _xnack-on}. */
    public String fileSuffix() {
        StringBuilder suffix = new StringBuilder();
        for (String feature : features) {
            suffix.append('_').append(feature, 0, feature.length() - 1).append(feature.endsWith("+") ? "-on" : "-off");
        }
        return suffix.toString();
    }

    // Written by hand: a record's generated equals and hashCode are slow on first use, about a tenth of an unchanged
    // build's time.
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof GpuTarget that && processor.equals(that.processor) && features.equals(that.features);
    }

    @Override
    public int hashCode() {
        return 31 * processor.hashCode() + features.hashCode();
    }

    @Override
    public String toString() {
        return features.isEmpty() ? processor : processor + ":" + String.join(":", features);
    }
}
