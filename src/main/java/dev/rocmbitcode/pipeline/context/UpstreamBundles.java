package dev.rocmbitcode.pipeline.context;

import dev.rocmbitcode.model.bundle.Bundle;
import dev.rocmbitcode.model.bundle.Manifest;
import dev.rocmbitcode.model.bundle.Upstream;
import dev.rocmbitcode.model.library.Define;
import dev.rocmbitcode.model.library.GpuTarget;
import dev.rocmbitcode.model.library.Library;
import dev.rocmbitcode.model.library.Platform;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/**
 * The headers, defines and bitcode that a module's dependencies give its libraries. Reactor modules and jars are
 * unpacked to the same paths, so that the output is identical either way.
 */
public record UpstreamBundles(Layout layout, List<Upstream> upstreams) {

    /** The file of one of a dependency's libraries that serves a platform. */
    public record Match(Upstream upstream, String library, Manifest.Bitcode file) {
        public boolean isForAnyGpu() {
            return GpuTarget.parse(file.target()).isAny();
        }
    }

    public UpstreamBundles only(Predicate<Upstream.Scope> scopes) {
        return new UpstreamBundles(
                layout,
                upstreams.stream()
                        .filter(upstream -> scopes.test(upstream.scope()))
                        .toList());
    }

    public UpstreamBundles linked() {
        return only(Upstream.Scope::isLinked);
    }

    public List<Path> includeDirectories() {
        return upstreams.stream().map(upstream -> unpacked(upstream, "include")).toList();
    }

    public List<Match> matches(Platform platform) {
        List<Match> matches = new ArrayList<>();
        for (Upstream upstream : upstreams) {
            for (Manifest.Entry library : upstream.bundle().manifest().libraries()) {
                library.files().stream()
                        .filter(file -> GpuTarget.parse(file.target()).serves(platform.target()))
                        .filter(file -> file.codeObjectVersion().equals("4") == (platform.abi() == 4))
                        // The longest ID is the most specific.
                        .max(Comparator.comparingInt(file -> file.target().equals(GpuTarget.ANY)
                                ? 0
                                : file.target().length()))
                        .ifPresent(file -> matches.add(new Match(upstream, library.name(), file)));
            }
        }
        return matches;
    }

    /** The values of one list field across all matches, without duplicates. */
    public List<String> all(Platform platform, Function<Manifest.Bitcode, List<String>> field) {
        return matches(platform).stream()
                .flatMap(match -> field.apply(match.file).stream())
                .distinct()
                .toList();
    }

    /** A library's defines, after the public ones of these dependencies. */
    public List<Define> defines(Library library, Platform platform) {
        List<Define> own = library.defines(platform.target());
        Set<Define> defines = new LinkedHashSet<>();
        for (Match match : matches(platform)) {
            for (String text : match.file.publicDefines()) {
                Define define = Define.parse(text);
                if (!isLost(define)) {
                    defines.add(define);
                } else if (own.stream().noneMatch(other -> other.name().equals(define.name()))) {
                    defines.add(failingWhenUsed(define, match.upstream.bundle()));
                }
            }
        }
        defines.addAll(own);
        return List.copyOf(defines);
    }

    /**
     * Whether a public define holds the project folder placeholder instead of its real value, as in bundles that the
     * plugin's first release wrote.
     */
    public static boolean isLost(Define define) {
        return define.value().contains(Manifest.PROJECT_FOLDER);
    }

    /**
     * A define that is a compile error only where it is expanded, so that a dependent that never uses it still builds.
     */
    private static Define failingWhenUsed(Define define, Bundle bundle) {
        return new Define(
                define.name(),
                "_Pragma(\"GCC error \\\"" + bundle.key() + " has not recorded the folder in its public define "
                        + define.name() + ". Build it again with this plugin, or give the define in <defines>.\\\"\") "
                        + define.value());
    }

    public List<Path> parts(Platform platform) {
        return matches(platform).stream().map(this::part).toList();
    }

    public Path part(Match match) {
        return unpacked(match.upstream, match.file.part());
    }

    /** Describes each bundle that a linked dependency was built with but Maven left out, as optional or excluded. */
    public List<String> leftOut() {
        Set<String> present = linked().upstreams.stream()
                .map(upstream -> upstream.bundle().key())
                .collect(Collectors.toSet());
        return linked().upstreams.stream()
                .flatMap(upstream -> upstream.bundle().manifest().dependencies().stream()
                        .filter(key -> !present.contains(key))
                        .map(key -> upstream.bundle().id() + " was built with " + key))
                .toList();
    }

    public Path unpacked(Upstream upstream, String entry) {
        return layout.roots()
                .output()
                .resolve("dependencies/" + upstream.bundle().key().replace(':', '/') + "/" + entry);
    }
}
