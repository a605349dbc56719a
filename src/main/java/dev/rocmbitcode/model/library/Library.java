package dev.rocmbitcode.model.library;

import dev.rocmbitcode.base.error.BuildException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * One library, and all its variants.
 *
 * @param prebuilt the files of bitcode and text IR that {@code <prebuilt>} names, by processor
 * @param options for its own sources, and for the optimizer
 * @param passes the opt pipeline that takes the place of clang's own, if the user has written one
 */
public record Library(
        String name,
        List<Variant> variants,
        SourceSet sources,
        Map<String, List<Path>> prebuilt,
        List<HeaderSet> publicHeaders,
        List<ConfiguredHeader> configuredHeaders,
        CompileOptions options,
        ConsumerOptions consumerOptions,
        Api api,
        Optional<String> passes,
        IrEdits edits,
        List<ExtraFormat> formats,
        Optional<HostSide> hostSide) {
    private static final Pattern IR_FILE = Pattern.compile("(?i).*\\.(ll|bc)");

    public Library {
        FileNames.requireSimple("The library name", name);
        variants = List.copyOf(variants);
        publicHeaders = List.copyOf(publicHeaders);
    }

    /** The same sources under another name, compiled with more arguments. */
    public Library compiledAlso(String otherName, List<String> arguments) {
        return new Library(
                otherName,
                variants,
                sources.plus(arguments),
                prebuilt,
                publicHeaders,
                configuredHeaders,
                options.plus(arguments),
                consumerOptions,
                api,
                passes,
                edits,
                formats,
                hostSide);
    }

    /** The options for code that calls the library, in any language and for any GPU. */
    public CompileOptions optionsFor(Language language, Platform platform) {
        return options.language() == language && options.knows(platform.target())
                ? options
                : consumerOptions.of(language, platform);
    }

    /** The languages of its sources, and of its own options. */
    public Set<Language> languages() {
        Set<Language> languages = EnumSet.of(options.language());
        sources.all().forEach(set -> set.options().ifPresent(own -> languages.add(own.language())));
        return languages;
    }

    /** The sources that are compiled for a target. The first group has the library's own options, and may have no files. */
    public List<SourceGroup> groups(GpuTarget target) {
        List<SourceGroup> groups = selected(target);
        Set<Path> seen = new HashSet<>();
        for (SourceGroup group : groups) {
            group.files().removeIf(Library::isIr);
            for (Path file : group.files()) {
                if (!seen.add(file)) {
                    throw new BuildException(
                            file + " is in two source sets of " + name
                                    + ", and one of them has its own <language> or <compilerArguments>. Exclude the file from one of them.");
                }
            }
        }
        return groups;
    }

    private List<SourceGroup> selected(GpuTarget target) {
        List<SourceGroup> groups = new ArrayList<>(List.of(new SourceGroup(options, new HashSet<>())));
        sources.collect(target, groups.get(0), groups);
        return groups;
    }

    private static boolean isIr(Path file) {
        return IR_FILE.matcher(file.toString()).matches();
    }

    public List<Platform> platforms() {
        return variants.stream().map(Variant::platform).distinct().toList();
    }

    /** The library's targets that name a processor, without those that another target covers. */
    public List<GpuTarget> broadestTargets() {
        List<GpuTarget> targets =
                variants.stream().map(Variant::target).distinct().toList();
        return targets.stream()
                .filter(target -> !target.isAny() && !target.isCoveredByAnother(targets))
                .toList();
    }

    /**
     * The defines of every source set that applies to a target. Every source gets all of them, because they can change
     * structure layouts.
     */
    public List<Define> defines(GpuTarget target) {
        Map<String, Define> defines = new LinkedHashMap<>();
        for (SourceSet set : sources.active(target)) {
            set.defines().forEach(define -> defines.put(define.name(), define));
            set.publicDefines().forEach(define -> defines.put(define.name(), define));
        }
        return List.copyOf(defines.values());
    }

    /** The public defines, with the values that the library itself is compiled with. */
    public List<Define> publicDefines(GpuTarget target) {
        Set<String> names = new HashSet<>();
        sources.active(target).forEach(set -> set.publicDefines().forEach(define -> names.add(define.name())));
        return defines(target).stream()
                .filter(define -> names.contains(define.name()))
                .toList();
    }

    /** The files of bitcode and text IR for a target: those of {@code <prebuilt>}, and those that the sources' globs select. */
    public List<Path> prebuilt(GpuTarget target) {
        Stream<Path> amongSources = selected(target).stream()
                .flatMap(group -> group.files().stream())
                .filter(Library::isIr)
                .sorted();
        return Stream.concat(prebuilt.getOrDefault(target.processor(), List.of()).stream(), amongSources)
                .distinct()
                .toList();
    }

    /**
     * The variants of one platform, by code object version. Variants with the same version are aliases of each other.
     */
    public Map<CodeObjectVersion, List<Variant>> variantsByVersion(Platform platform) {
        Map<CodeObjectVersion, List<Variant>> versions = new LinkedHashMap<>();
        for (Variant variant : variants) {
            if (variant.platform().equals(platform)) {
                versions.computeIfAbsent(variant.version(), version -> new ArrayList<>())
                        .add(variant);
            }
        }
        return versions;
    }

    /** The source directory, the public headers, and then the include directories of each set that applies. */
    public List<Path> includeDirectories(GpuTarget target) {
        Set<Path> directories = new LinkedHashSet<>(List.of(sources.directory()));
        publicHeaders.forEach(headers -> directories.add(headers.directory()));
        sources.active(target).forEach(set -> directories.addAll(set.includeDirectories()));
        return List.copyOf(directories);
    }

    /** Checks that the libraries of one module can be told apart, also where file names ignore letter case. */
    public static void requireDistinct(List<Library> libraries) {
        Set<String> names = new HashSet<>();
        Map<String, String> files = new HashMap<>();
        for (Library library : libraries) {
            if (!names.add(library.name.toLowerCase(Locale.ROOT))) {
                throw new BuildException(
                        "Two libraries are named '" + library.name + "'. Give each <library> its own <name>.");
            }
            for (Variant variant : library.variants) {
                String owner = library.name + " (" + variant + ")";
                String other = files.put(variant.stem().toLowerCase(Locale.ROOT), owner);
                if (other != null) {
                    throw new BuildException(other + " and " + owner + " would both be written to " + variant.fileName()
                            + ". Put {name}, {target} and {cov} in <fileName>, or list fewer targets and versions.");
                }
            }
        }
    }
}
