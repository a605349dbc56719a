package dev.rocmbitcode.model.library;

import dev.rocmbitcode.base.error.BuildException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * One library, and all its variants.
 *
 * @param prebuilt bitcode and text IR files, in whose paths {target} stands for the processor
 * @param passes the opt pipeline that takes the place of clang's own, if the user has written one
 */
public record Library(
        String name,
        List<Variant> variants,
        SourceSet sources,
        List<Path> prebuilt,
        List<HeaderSet> publicHeaders,
        List<ConfiguredHeader> configuredHeaders,
        CompileOptions options,
        Api api,
        Optional<String> passes,
        IrEdits edits,
        Optional<HostSide> hostSide) {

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
                sources,
                prebuilt,
                publicHeaders,
                configuredHeaders,
                options.plus(arguments),
                api,
                passes,
                edits,
                hostSide);
    }

    public List<Platform> platforms() {
        return variants.stream().map(Variant::platform).distinct().toList();
    }

    /** The library's targets, without those that another target covers. */
    public List<GpuTarget> broadestTargets() {
        List<GpuTarget> targets =
                variants.stream().map(Variant::target).distinct().toList();
        return targets.stream()
                .filter(target -> !target.isCoveredByAnother(targets))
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

    public List<Path> prebuilt(GpuTarget target) {
        return prebuilt.stream()
                .map(file -> Path.of(file.toString().replace("{target}", target.processor())))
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
