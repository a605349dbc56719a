package dev.rocmbitcode.mojo;

import static java.util.Objects.requireNonNullElse;

import dev.rocmbitcode.clang.Driver;
import dev.rocmbitcode.error.BuildException;
import dev.rocmbitcode.library.Api;
import dev.rocmbitcode.library.CodeObjectVersion;
import dev.rocmbitcode.library.CompileOptions;
import dev.rocmbitcode.library.HeaderSet;
import dev.rocmbitcode.library.IrEdits;
import dev.rocmbitcode.library.Library;
import dev.rocmbitcode.library.Matrix;
import dev.rocmbitcode.library.NamedTarget;
import dev.rocmbitcode.library.SourceSet;
import dev.rocmbitcode.library.Substitution;
import dev.rocmbitcode.library.SymbolPattern;
import dev.rocmbitcode.library.Variant;
import dev.rocmbitcode.pipeline.Preflight;
import dev.rocmbitcode.toolchain.Toolchain;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;

/** Turns configuration into a {@link Library}. */
final class LibraryReader {
    private final MavenModule module;
    private final Inherited config;
    private final String name;

    LibraryReader(MavenModule module, Inherited config) {
        this.module = module;
        this.config = config;
        this.name = Values.text(config.text(element -> element.name))
                .orElse(module.project().getArtifactId());
    }

    /** The targets that the configuration or the environment names. */
    List<String> targets() {
        List<String> configured = Values.words(config.texts(element -> element.gpuTargets));
        String typed = module.session().getUserProperties().getProperty("GPU_TARGETS", "");
        if (!typed.isBlank() && !Values.words(List.of(typed)).equals(configured)) {
            module.warnOnce("-DGPU_TARGETS=" + typed + " is not read. Write -Drocm.gpuTargets=" + typed + ".");
        }
        return configured.isEmpty()
                ? Values.words(List.of(module.environment().getOrDefault("GPU_TARGETS", "")))
                : configured;
    }

    /** The variants for some targets, if the toolchain has them. Clang's driver would refuse one too, and say less. */
    List<Variant> variants(List<String> targets, Toolchain toolchain) {
        List<Variant> variants = matrix(targets).variants(name);
        Preflight.requireTargets(name, variants, toolchain);
        return variants;
    }

    /** The first library of a module is the one that has the default host sources. */
    Library read(List<Variant> variants, Toolchain toolchain, Driver driver, boolean first) throws IOException {
        SourceReader sources = new SourceReader(name, module, toolchain.processors());

        CompileOptions options = new OptionsReader(name, module, config, toolchain, driver).read(variants);
        SourceSet units = sources.sources(config);
        List<HeaderSet> headers = sources.publicHeaders(config);
        return new Library(
                name,
                variants,
                units,
                Values.elements(config.texts(element -> element.prebuilt)).stream()
                        .map(module.paths()::resolve)
                        .toList(),
                headers,
                options,
                new Api(
                        patterns(element -> element.exports),
                        sources.exportHeaders(config, units, headers),
                        patterns(element -> element.imports)),
                Values.text(config.text(element -> element.passes)).map(passes -> passes.replaceAll("\\s", "")),
                scrub(),
                sources.hostSide(config, first));
    }

    private Matrix matrix(List<String> targets) {
        List<String> versions = Values.words(config.texts(element -> element.codeObjectVersions));
        return new Matrix(
                targets.stream().map(NamedTarget::parse).toList(),
                Values.isOn("keepTargetFeatures", config.text(element -> element.keepTargetFeatures), false),
                versions.isEmpty()
                        ? List.of(CodeObjectVersion.NONE)
                        : versions.stream().map(CodeObjectVersion::parse).toList(),
                Values.text(config.text(element -> element.fileName)).orElse(null));
    }

    private List<SymbolPattern> patterns(Inherited.Field<List<String>> field) {
        return Values.list(config.texts(field)).stream()
                .flatMap(item -> item.matches(".*[(<].*") ? Stream.of(item) : Stream.of(item.split("\\h+", -1)))
                .map(SymbolPattern::new)
                .toList();
    }

    private IrEdits scrub() {
        List<String> attributes = Values.words(config.texts(element -> element.stripAttributes));
        if (attributes.contains("target-features")) {
            module.warnOnce(name + ": without target-features the code links into kernels for any GPU, but it still"
                    + " assumes the wave size and the instructions of the target that it was built for.");
        }
        return new IrEdits(
                attributes,
                Values.words(config.texts(element -> element.stripModuleFlags)),
                Values.words(config.texts(element -> element.stripMetadata)).stream()
                        .map(metadata -> metadata.replaceFirst("^!", ""))
                        .toList(),
                config.elements(element -> element.replacements).stream()
                        .map(LibraryReader::substitution)
                        .toList(),
                Values.isOn("keepText", config.text(element -> element.keepText), false));
    }

    private static Substitution substitution(ReplacementElement element) {
        if (element.pattern == null || element.pattern.isEmpty()) {
            throw new BuildException("A <replacement> has no <pattern>. Give it a Java regular expression.");
        }
        return new Substitution(
                element.pattern,
                requireNonNullElse(element.with, ""),
                Values.isOn("optional", element.optional, false));
    }
}
