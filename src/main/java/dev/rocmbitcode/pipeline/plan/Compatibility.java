package dev.rocmbitcode.pipeline.plan;

import static java.util.stream.Collectors.joining;

import dev.rocmbitcode.base.error.BuildException;
import dev.rocmbitcode.llvm.ir.bitcode.Producer;
import dev.rocmbitcode.llvm.toolchain.Toolchain;
import dev.rocmbitcode.model.bundle.Manifest;
import dev.rocmbitcode.model.bundle.Upstream;
import dev.rocmbitcode.model.library.CodeObjectVersion;
import dev.rocmbitcode.model.library.Define;
import dev.rocmbitcode.model.library.GpuTarget;
import dev.rocmbitcode.model.library.Library;
import dev.rocmbitcode.model.library.Platform;
import dev.rocmbitcode.model.library.Variant;
import dev.rocmbitcode.pipeline.context.UpstreamBundles;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** Refuses, before anything is compiled, a dependency that cannot go with a library. Each message names both sides. */
record Compatibility(Library library, UpstreamBundles dependencies, Toolchain toolchain) {

    void check() {
        for (Upstream upstream : dependencies.upstreams()) {
            Manifest manifest = upstream.bundle().manifest();
            String theirs = manifest.toolchain().llvmVersion();
            if (upstream.scope() != Upstream.Scope.PROVIDED && Producer.major(theirs) > toolchain.llvmMajor()) {
                throw new BuildException(upstream.bundle().id() + " was built with LLVM " + theirs + ", which the LLVM "
                        + toolchain.llvmVersion() + " that builds " + library.name() + " cannot read. Use a newer"
                        + " toolchain, or rebuild the dependency with this one.");
            }
            for (Manifest.Entry entry : manifest.libraries()) {
                library.variants()
                        .forEach(variant -> requireVariant(upstream.bundle().id(), entry, variant));
            }
        }
        library.platforms().forEach(this::requireAgreement);
    }

    private void requireVariant(String id, Manifest.Entry entry, Variant variant) {
        List<Manifest.Bitcode> files = entry.files().stream()
                .filter(file -> GpuTarget.parse(file.target()).serves(variant.target()))
                .toList();
        if (files.isEmpty()) {
            throw new BuildException(library.name() + " is built for " + variant.target() + ", and its dependency " + id
                    + " has only " + list(entry.files(), Manifest.Bitcode::target)
                    + ". Add the target there, or drop it here.");
        }
        if (files.stream()
                .noneMatch(file ->
                        CodeObjectVersion.parse(file.codeObjectVersion()).serves(variant.version()))) {
            throw new BuildException(library.name() + " is built for code object version " + variant.version()
                    + ", and its dependency " + id + " has only " + list(files, Manifest.Bitcode::codeObjectVersion)
                    + " for "
                    + variant.target()
                    + ". Give both the same <codeObjectVersions>; a dependency with none serves 5 and 6 too.");
        }
    }

    private void requireAgreement(Platform platform) {
        int waveSize = library.options().waveSize(platform.target());
        Map<String, List<Define>> compiledWith = new LinkedHashMap<>();
        compiledWith.put(library.name(), library.defines(platform.target()));
        List<UpstreamBundles.Match> matches = dependencies.matches(platform);
        for (UpstreamBundles.Match match : matches) {
            String id = match.upstream().bundle().id();
            if (!match.isForAnyGpu() && match.file().waveSize() != waveSize) {
                throw new BuildException(library.name() + " has waves of " + waveSize + " lanes on " + platform.target()
                        + ", and its dependency " + id + " of " + match.file().waveSize()
                        + ". Give both or neither -mwavefrontsize64.");
            }
            compiledWith
                    .computeIfAbsent(id, key -> new ArrayList<>())
                    .addAll(parse(match.file().defines()));
        }
        // A public define is part of its library's ABI, so every library that defines that name must agree on its
        // value.
        for (UpstreamBundles.Match match : matches) {
            for (Define promised : parse(match.file().publicDefines())) {
                if (UpstreamBundles.isLost(promised)) {
                    continue;
                }
                compiledWith.forEach((other, defines) -> defines.stream()
                        .filter(define -> define.name().equals(promised.name()) && !define.equals(promised))
                        .filter(define ->
                                !other.equals(match.upstream().bundle().id()))
                        .forEach(define -> {
                            throw new BuildException(match.upstream().bundle().id() + " has the public define "
                                    + promised
                                    + ", and " + other + " is compiled with " + define + ". Their structures would not"
                                    + " agree: give both the same value.");
                        }));
            }
        }
    }

    private static List<Define> parse(List<String> defines) {
        return defines.stream().map(Define::parse).toList();
    }

    private static String list(List<Manifest.Bitcode> files, Function<Manifest.Bitcode, String> field) {
        return files.stream().map(field).distinct().collect(joining(", "));
    }
}
