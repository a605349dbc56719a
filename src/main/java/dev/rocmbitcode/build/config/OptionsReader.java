package dev.rocmbitcode.build.config;

import static java.util.Objects.requireNonNull;

import dev.rocmbitcode.base.error.BuildException;
import dev.rocmbitcode.base.error.Spelling;
import dev.rocmbitcode.base.io.Shell;
import dev.rocmbitcode.llvm.toolchain.Toolchain;
import dev.rocmbitcode.model.library.BuildType;
import dev.rocmbitcode.model.library.CompileOptions;
import dev.rocmbitcode.model.library.ConsumerOptions;
import dev.rocmbitcode.model.library.DeviceLibraryUse;
import dev.rocmbitcode.model.library.GpuTarget;
import dev.rocmbitcode.model.library.Invocation;
import dev.rocmbitcode.model.library.Language;
import dev.rocmbitcode.model.library.Optimization;
import dev.rocmbitcode.model.library.Platform;
import dev.rocmbitcode.model.library.Variant;
import dev.rocmbitcode.pipeline.clang.driver.Arguments;
import dev.rocmbitcode.pipeline.clang.driver.DeviceCompile;
import dev.rocmbitcode.pipeline.clang.driver.Driver;
import dev.rocmbitcode.pipeline.clang.driver.HostOnly;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;

/** Turns a library's build type and compiler arguments into {@link CompileOptions}, with the help of clang's driver. */
final class OptionsReader implements ConsumerOptions {
    private final String library;
    private final ModuleInfo module;
    private final LibraryConfig config;
    private final Toolchain toolchain;
    private final Driver driver;
    private final WrittenArguments written;
    private final List<Variant> variants;
    private final Map<List<Object>, CompileOptions> ofConsumers = new HashMap<>();

    OptionsReader(
            String library,
            ModuleInfo module,
            LibraryConfig config,
            Toolchain toolchain,
            Driver driver,
            List<Variant> variants) {
        this.library = library;
        this.module = module;
        this.config = config;
        this.toolchain = toolchain;
        this.driver = driver;
        this.variants = variants;
        boolean hipWouldDo = toolchain.hasHip()
                && variants.stream().noneMatch(variant -> variant.target().isAny());
        written = new WrittenArguments(
                new Languages(module, config).ofOptions(hipWouldDo), config.elements("compilerArguments"));
    }

    /** The library's own options. */
    CompileOptions read() {
        CompileOptions options = read(written, List.of(), variants);
        Invocation first = options.invocations().values().iterator().next();
        if (options.arguments().stream().anyMatch(word -> word.startsWith("-flto"))) {
            module.notices()
                    .infoOnce(
                            library + ": host code is compiled without -flto, and device code is always linked first");
        }
        if (first.has("-disable-llvm-passes") || first.has("-disable-llvm-optzns")) {
            module.notices()
                    .warnOnce(library
                            + ": -disable-llvm-passes has no effect. Each source is compiled with it anyway, and"
                            + " the linked library is then optimized. Remove it, and use <passes> to optimize less.");
        }
        return options;
    }

    /** The options of a source set, for the targets that a test accepts. Empty if the library has none of those. */
    Optional<CompileOptions> ofSet(WrittenArguments own, Predicate<GpuTarget> applies) {
        List<Variant> some = variants.stream()
                .filter(variant -> applies.test(variant.target()))
                .toList();
        if (some.isEmpty()) {
            return Optional.empty();
        }
        WrittenArguments shared = written.in(own.language());
        CompileOptions options = read(shared, own.words(), some);
        if (!own.words().isEmpty()) {
            new SetArguments(library, own.words(), read(shared, List.of(), some), options).check(module.notices());
        }
        return Optional.of(options);
    }

    @Override
    public CompileOptions of(Language language, Platform platform) {
        return ofConsumers.computeIfAbsent(
                List.of(language, platform),
                key -> read(written.forConsumer(language), List.of(), Map.of(platform, List.of())));
    }

    private CompileOptions read(WrittenArguments shared, List<String> own, List<Variant> some) {
        Map<Platform, List<GpuTarget>> platforms = new LinkedHashMap<>();
        some.forEach(variant -> platforms.putIfAbsent(variant.platform(), variant.targetIds()));
        return read(shared, own, platforms);
    }

    private CompileOptions read(WrittenArguments shared, List<String> own, Map<Platform, List<GpuTarget>> platforms) {
        Language language = shared.language();
        String variable = language.isCxx() ? "CXXFLAGS" : "CFLAGS";
        List<String> inherited = language == Language.OPENCL
                ? List.of()
                : Values.commandLine("$" + variable, module.environment().getOrDefault(variable, ""));
        List<String> words = arguments(shared, inherited, own);
        new ArgumentFiles(module.paths().project(), module.inputs()).examine(words);
        Map<Platform, Invocation> invocations = new LinkedHashMap<>();
        for (Platform platform : platforms.keySet()) {
            Arguments accepted = ask(language, platform, words);
            words = accepted.words();
            invocations.put(platform, accepted.plan().invocations().get(0));
            // The driver ignores some options for a bare processor that it applies for a full target ID, such as
            // -fsanitize=address. So after a warning, check the full IDs too.
            for (GpuTarget id : accepted.plan().warnings().isEmpty()
                    ? List.<GpuTarget>of()
                    : requireNonNull(platforms.get(platform))) {
                Arguments unused = ask(language, new Platform(id, platform.abi()), words);
            }
        }
        if (!inherited.isEmpty()) {
            module.notices()
                    .infoOnce(library + ": $" + variable + " adds " + Shell.join(inherited) + "; optimization is -"
                            + invocations.values().iterator().next().optimization());
        }
        return new CompileOptions(
                language,
                standard(),
                words,
                invocations,
                deviceLibraries(),
                config.isOn("precompiledHeaders", true),
                config.isOn("splitOptimization", true));
    }

    private Arguments ask(Language language, Platform platform, List<String> words) {
        try {
            return new DeviceCompile(toolchain, platform, language, standard())
                    .read(driver, words, deviceLibraries() == DeviceLibraryUse.LINK);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private DeviceLibraryUse deviceLibraries() {
        if (config.choice("deviceLibraries", "link", "external").equals("external")) {
            return DeviceLibraryUse.EXTERNAL;
        }
        if (toolchain.deviceLibraries() == null
                && config.text("deviceLibraries").isPresent()) {
            throw new BuildException(library + " asks to link the device libraries, and " + toolchain + " has none."
                    + " Name the folder of ocml.bc in <deviceLibraryPath>, or set <deviceLibraries> to external.");
        }
        return toolchain.deviceLibraries() == null ? DeviceLibraryUse.ABSENT : DeviceLibraryUse.LINK;
    }

    private String standard() {
        String text = config.text("cxxStandard").orElse("17").toLowerCase(Locale.ROOT);
        String standard = text.matches("\\d\\w") ? "c++" + text : text.replaceFirst("^-std=", "");
        if (!standard.matches("(c|gnu)\\+\\+\\w\\w")) {
            throw new BuildException("'" + standard + "' is not a C++ standard. Write it as c++17 or gnu++20."
                    + " For C or OpenCL, put -std or -cl-std in <compilerArguments>.");
        }
        return standard;
    }

    /** The compiler arguments, from the most general to the most specific, because in clang the last of a kind wins. */
    private List<String> arguments(WrittenArguments shared, List<String> inherited, List<String> own) {
        BuildType type = config.text("buildType")
                .map(text -> Spelling.oneOf("a build type", text, BuildType.values()))
                .orElse(BuildType.RELEASE);
        List<String> arguments = new ArrayList<>(List.of("-" + type.optimization()));
        if (config.isOn("debugInfo", type.hasDebugInfo())) {
            arguments.addAll(type.debugArguments());
        }
        HostOnly hostOnly = new HostOnly(
                shared.language(),
                variants.stream().map(variant -> variant.target().processor()).toList());
        arguments.addAll(hostOnly.confine(inherited, true));
        arguments.addAll(hostOnly.confine(shared.words(), false));
        config.text("optimization").ifPresent(level -> arguments.add("-" + Optimization.parse(level)));
        arguments.addAll(hostOnly.confine(own, false));
        if (!hostOnly.leftOut().isEmpty()) {
            module.notices()
                    .infoOnce(library + ": left out of the device code, as hardening for the host only: "
                            + Shell.join(hostOnly.leftOut()));
        }
        return arguments;
    }
}
