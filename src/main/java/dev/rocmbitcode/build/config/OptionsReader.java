package dev.rocmbitcode.build.config;

import dev.rocmbitcode.base.error.BuildException;
import dev.rocmbitcode.base.error.Spelling;
import dev.rocmbitcode.base.io.Shell;
import dev.rocmbitcode.llvm.toolchain.Toolchain;
import dev.rocmbitcode.model.library.BuildType;
import dev.rocmbitcode.model.library.CompileOptions;
import dev.rocmbitcode.model.library.GpuTarget;
import dev.rocmbitcode.model.library.Invocation;
import dev.rocmbitcode.model.library.Optimization;
import dev.rocmbitcode.model.library.Platform;
import dev.rocmbitcode.model.library.Variant;
import dev.rocmbitcode.pipeline.clang.driver.Arguments;
import dev.rocmbitcode.pipeline.clang.driver.DeviceCompile;
import dev.rocmbitcode.pipeline.clang.driver.Driver;
import dev.rocmbitcode.pipeline.clang.driver.HostOnly;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Turns a library's build type and compiler arguments into {@link CompileOptions}, with the help of clang's driver. */
record OptionsReader(String library, ModuleInfo module, LibraryConfig config, Toolchain toolchain, Driver driver) {
    CompileOptions read(List<Variant> variants) throws IOException {
        String standard = standard();
        boolean link = config.choice("deviceLibraries", "link", "external").equals("link");
        List<String> inherited =
                Values.commandLine("$CXXFLAGS", module.environment().getOrDefault("CXXFLAGS", ""));
        List<String> words = arguments(inherited, variants);
        new ArgumentFiles(module.paths().project(), module.inputs()).examine(words);
        Map<Platform, Invocation> invocations = new LinkedHashMap<>();
        for (Variant variant : variants) {
            Platform platform = variant.platform();
            if (!invocations.containsKey(platform)) {
                Arguments accepted = new DeviceCompile(toolchain, platform, standard, link).read(driver, words);
                words = accepted.words();
                invocations.put(platform, accepted.plan().invocations().get(0));
                // The driver ignores some options for a bare processor that it applies for a full target ID, such as
                // -fsanitize=address. So after a warning, check the full IDs too.
                for (GpuTarget id : accepted.plan().warnings().isEmpty() ? List.<GpuTarget>of() : variant.targetIds()) {
                    new DeviceCompile(toolchain, new Platform(id, platform.abi()), standard, link).read(driver, words);
                }
            }
        }
        Invocation first = invocations.values().iterator().next();
        if (!inherited.isEmpty()) {
            module.notices()
                    .infoOnce(library + ": $CXXFLAGS adds " + Shell.join(inherited) + "; optimization is -"
                            + first.optimization());
        }
        if (words.stream().anyMatch(word -> word.startsWith("-flto"))) {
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
        return new CompileOptions(
                standard,
                words,
                invocations,
                link,
                config.isOn("precompiledHeaders", true),
                config.isOn("splitOptimization", true));
    }

    private String standard() {
        String text = config.text("cxxStandard").orElse("17").toLowerCase(Locale.ROOT);
        String standard = text.matches("\\d\\w") ? "c++" + text : text.replaceFirst("^-std=", "");
        if (!standard.matches("(c|gnu)\\+\\+\\w\\w")) {
            throw new BuildException("'" + standard + "' is not a C++ standard. Write it as c++17 or gnu++20.");
        }
        return standard;
    }

    /** The compiler arguments, from the most general to the most specific, because in clang the last of a kind wins. */
    private List<String> arguments(List<String> inherited, List<Variant> variants) {
        BuildType type = config.text("buildType")
                .map(text -> Spelling.oneOf("a build type", text, BuildType.values()))
                .orElse(BuildType.RELEASE);
        List<String> arguments = new ArrayList<>(List.of("-" + type.optimization()));
        if (config.isOn("debugInfo", type.hasDebugInfo())) {
            arguments.addAll(type.debugArguments());
        }
        List<String> written = config.elements("compilerArguments");
        for (String argument : written) {
            if (argument.matches("-[^D\\s]\\S*\\s+-\\S.*")) {
                throw new BuildException(
                        "The compiler argument '" + argument + "' is several. Put each in an <arg> of its own.");
            }
        }
        HostOnly hostOnly = new HostOnly(
                variants.stream().map(variant -> variant.target().processor()).toList());
        arguments.addAll(hostOnly.confine(inherited, true));
        arguments.addAll(hostOnly.confine(written, false));
        if (!hostOnly.leftOut().isEmpty()) {
            module.notices()
                    .infoOnce(library + ": left out of the device code, as hardening for the host only: "
                            + Shell.join(hostOnly.leftOut()));
        }
        config.text("optimization").ifPresent(level -> arguments.add("-" + Optimization.parse(level)));
        return arguments;
    }
}
