package dev.rocmbitcode.build.config;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toMap;

import dev.rocmbitcode.base.error.BuildException;
import dev.rocmbitcode.base.error.Spelling;
import dev.rocmbitcode.llvm.toolchain.Toolchain;
import dev.rocmbitcode.model.library.Api;
import dev.rocmbitcode.model.library.CodeObjectVersion;
import dev.rocmbitcode.model.library.CompileOptions;
import dev.rocmbitcode.model.library.ConfiguredHeader;
import dev.rocmbitcode.model.library.ExportForm;
import dev.rocmbitcode.model.library.ExtraFormat;
import dev.rocmbitcode.model.library.HeaderSet;
import dev.rocmbitcode.model.library.IrEdits;
import dev.rocmbitcode.model.library.Library;
import dev.rocmbitcode.model.library.Matrix;
import dev.rocmbitcode.model.library.NamedTarget;
import dev.rocmbitcode.model.library.SourceSet;
import dev.rocmbitcode.model.library.Substitution;
import dev.rocmbitcode.model.library.SymbolPattern;
import dev.rocmbitcode.model.library.Variant;
import dev.rocmbitcode.pipeline.clang.driver.Driver;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Turns configuration into a {@link Library}. */
public final class LibraryReader {
    private final ModuleInfo module;
    private final LibraryConfig config;
    private final String name;

    public LibraryReader(ModuleInfo module, LibraryConfig config) {
        this.module = module;
        this.config = config;
        this.name = config.text("name").orElse(module.name());
    }

    /** The targets that the configuration or the environment names. */
    public List<String> targets() {
        List<String> configured = config.words("gpuTargets");

        return configured.isEmpty()
                ? Values.words(List.of(module.environment().getOrDefault("GPU_TARGETS", "")))
                : configured;
    }

    public String name() {
        return name;
    }

    public List<Variant> variants(List<String> targets) {
        return matrix(targets).variants(name);
    }

    /** Reads the library. Only a module's {@code first} library gets the default host sources. {@code include} is where the public headers are staged. */
    public Library read(List<Variant> variants, Toolchain toolchain, Driver driver, Path include, boolean first)
            throws IOException {
        OptionsReader reader = new OptionsReader(name, module, config, toolchain, driver, variants);
        SourceReader sources = new SourceReader(name, module, toolchain.processors(), reader);
        CompileOptions options = reader.read();
        SourceSet units = sources.sources(config);
        Map<String, List<Path>> prebuilt = new HashMap<>();
        variants.forEach(variant -> prebuilt.computeIfAbsent(
                variant.target().processor(), processor -> sources.prebuilt(config, processor)));
        List<ExtraFormat> formats = config.words("extraFormats").stream()
                .map(text -> Spelling.oneOf("an extra format", text.replace('_', '-'), ExtraFormat.values()))
                .distinct()
                .toList();
        List<HeaderSet> headers = sources.publicHeaders(config);
        List<ConfiguredHeader> configured = new ConfiguredHeaderReader(module).read(config);
        return new Library(
                name,
                variants,
                units,
                prebuilt,
                headers,
                configured,
                options,
                reader,
                new Api(
                        patterns("exports"),
                        sources.exportHeaders(
                                config,
                                units,
                                headers,
                                configured.stream()
                                        .collect(toMap(
                                                ConfiguredHeader::name, header -> include.resolve(header.name())))),
                        patterns("imports"),
                        patterns("excludeExports"),
                        codeObjects(formats),
                        new ExportForm(
                                word("exportLinkage", "external", "weak", "weak_odr", "linkonce", "linkonce_odr"),
                                word("exportVisibility", "default", "protected", "hidden"))),
                config.text("passes").map(passes -> passes.replaceAll("\\s", "")),
                edits(),
                formats,
                sources.hostSide(config, first));
    }

    private boolean codeObjects(List<ExtraFormat> formats) {
        boolean fatbin = formats.contains(ExtraFormat.FATBIN);
        boolean wanted = config.isOn("codeObjects", fatbin);
        if (fatbin && !wanted) {
            throw new BuildException("A fatbin holds code objects, and " + name
                    + " has <codeObjects> off. Remove that, or take fatbin out of <extraFormats>.");
        }
        return wanted;
    }

    private Optional<String> word(String parameter, String... words) {
        return config.text(parameter).map(text -> Values.choice(parameter, text.replace('-', '_'), words));
    }

    private Matrix matrix(List<String> targets) {
        List<String> versions = config.words("codeObjectVersions");
        return new Matrix(
                targets.stream().map(NamedTarget::parse).toList(),
                config.isOn("keepTargetFeatures", false),
                versions.isEmpty()
                        ? List.of(CodeObjectVersion.NONE)
                        : versions.stream().map(CodeObjectVersion::parse).toList(),
                config.text("fileName").orElse(null));
    }

    private List<SymbolPattern> patterns(String parameter) {
        return Values.patterns(config.list(parameter));
    }

    private IrEdits edits() {
        List<String> attributes = config.words("stripAttributes");
        if (attributes.contains("target-features")) {
            module.notices()
                    .warnOnce(name + ": without target-features the code links into kernels for any GPU, but it still"
                            + " assumes the wave size and the instructions of the target that it was built for.");
        }
        return new IrEdits(
                attributes,
                config.words("stripModuleFlags"),
                config.words("stripMetadata").stream()
                        .map(metadata -> metadata.replaceFirst("^!", ""))
                        .toList(),
                config.elements("replacements", ReplacementElement.class).stream()
                        .map(LibraryReader::substitution)
                        .toList(),
                config.isOn("keepText", false));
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
