package dev.rocmbitcode.pipeline.symbols;

import static java.util.stream.Collectors.joining;

import dev.rocmbitcode.base.error.BuildException;
import dev.rocmbitcode.base.error.MissingCodeException;
import dev.rocmbitcode.engine.Job;
import dev.rocmbitcode.engine.Unkeyed;
import dev.rocmbitcode.llvm.ir.Symbol;
import dev.rocmbitcode.llvm.ir.text.Global;
import dev.rocmbitcode.llvm.ir.text.ModuleText;
import dev.rocmbitcode.llvm.ir.text.Names;
import dev.rocmbitcode.model.bundle.Manifest;
import dev.rocmbitcode.model.bundle.Upstream;
import dev.rocmbitcode.model.library.DeviceLibraryUse;
import dev.rocmbitcode.model.library.Library;
import dev.rocmbitcode.model.library.Platform;
import dev.rocmbitcode.model.library.SymbolPattern;
import dev.rocmbitcode.pipeline.context.Context;
import dev.rocmbitcode.pipeline.context.ModuleSymbols;
import dev.rocmbitcode.pipeline.context.Tools;
import dev.rocmbitcode.pipeline.context.UpstreamBundles;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * Checks a finished module: every export is still there, and nothing is undefined but the imports.
 *
 * @param where names the library and the target in messages
 * @param mayHide whether the user has asked for exports that are not of default visibility
 * @param forAnyGpu whether the control constants are left to the consumer
 * @param inheritedImports what a provided dependency exports or a linked one imports, which is left to the consumer too
 * @param leftOut the dependencies of dependencies that Maven has not passed on
 * @param linked the module before optimization, in which callers still have their names
 */
public record SymbolCheck(
        Tools tools,
        String where,
        boolean mayHide,
        boolean forAnyGpu,
        DeviceLibraryUse use,
        DeviceLibraryNames deviceLibraryNames,
        List<SymbolPattern> allowedImports,
        SortedSet<String> inheritedImports,
        @Unkeyed("It only appears in an error message") List<String> leftOut,
        @Unkeyed("It only appears in an error message") Path linked) {

    public static SymbolCheck of(Context context, Library library, Platform platform, String where, Path linked) {

        UpstreamBundles dependencies = context.dependencies();
        SortedSet<String> inherited = new TreeSet<>(dependencies.linked().all(platform, Manifest.Bitcode::imports));
        inherited.addAll(
                dependencies.only(scope -> scope == Upstream.Scope.PROVIDED).all(platform, Manifest.Bitcode::exports));
        return new SymbolCheck(
                context.tools(),
                where,
                library.options().invocation(platform).narrowsVisibility(),
                platform.target().isAny(),
                library.options().deviceLibraries(),
                DeviceLibraryNames.of(library, platform),
                library.api().imports(),
                inherited,
                dependencies.leftOut(),
                linked);
    }

    public ModuleSymbols run(Job job, Map<String, Symbol> symbols, List<String> exports) throws IOException {
        Map<String, String> signatures = new TreeMap<>();
        for (String name : exports) {
            Symbol symbol = symbols.get(name);
            if (symbol == null || !symbol.isVisible() || (symbol.hidden() && !mayHide)) {
                throw new BuildException("The export '" + new Demangler(tools, job, List.of(name)).apply(name)
                        + "' of "
                        + where + " is no longer a visible definition. Correct the <passes> or <replacements> that"
                        + " remove, rename or hide it.");
            }
            signatures.put(name, symbol.signature());
        }
        List<String> imports = symbols.values().stream()
                .filter(Symbol::isUnresolved)
                .map(Symbol::name)
                .sorted()
                .toList();
        Demangler demangler = new Demangler(tools, job, imports);
        SymbolIndex index = new SymbolIndex(imports, demangler);
        Set<String> listed = index.matchingAny(allowedImports);
        Set<String> deviceLibraries = deviceLibraryNames.among(imports);
        List<String> unlisted = imports.stream()
                .filter(name -> !listed.contains(name) && !(forAnyGpu && DeviceLibraryNames.isControl(name)))
                .toList();
        List<String> missing = unlisted.stream()
                .filter(name -> deviceLibraries.contains(name)
                        ? use == DeviceLibraryUse.LINK
                        : !inheritedImports.contains(name))
                .toList();
        if (!missing.isEmpty()) {
            try (ModuleText module = ModuleText.open(linked)) {
                throw undefined(job, module, missing);
            }
        }
        List<String> left = unlisted.stream()
                .filter(deviceLibraries::contains)
                .map(demangler::apply)
                .toList();
        if (use == DeviceLibraryUse.ABSENT && !left.isEmpty()) {
            job.warn(
                    "This toolchain has no device libraries, so " + where + " leaves to its consumer: "
                            + left.stream().limit(10).collect(joining(", ")) + (left.size() > 10 ? " and others" : "")
                            + ". Set <deviceLibraries> to external if that is meant, or name the folder of ocml.bc in <deviceLibraryPath>.");
        }
        List<String> variables = symbols.values().stream()
                .filter(symbol -> symbol.kind() == Symbol.Kind.HOST_VARIABLE && symbol.isVisible())
                .map(Symbol::name)
                .sorted()
                .toList();
        return new ModuleSymbols(signatures, variables, imports);
    }

    private BuildException undefined(Job job, ModuleText module, List<String> missing) throws IOException {
        Map<Global, Set<Global>> users = module.users();
        Demangler demangler = new Demangler(
                tools,
                job,
                Stream.concat(module.symbols().keySet().stream(), missing.stream())
                        .toList());
        Map<String, String> namesakes = new HashMap<>();
        module.symbols().values().stream()
                .filter(Symbol::defined)
                .map(symbol -> demangler.apply(symbol.name()))
                .forEach(shown -> namesakes.putIfAbsent(SymbolPattern.qualifiedName(shown), shown));
        StringBuilder message = new StringBuilder(where + " uses symbols that nothing defines:");
        for (String name : missing) {
            String shown = demangler.apply(name);
            message.append("\n  ").append(shown);
            List<String> callers = users.getOrDefault(module.find(Names.global(name)), Set.of()).stream()
                    .map(Global::name)
                    .sorted()
                    .filter(user -> !user.startsWith("__clang_"))
                    .limit(5)
                    .map(demangler::apply)
                    .toList();
            message.append(callers.isEmpty() ? "" : ", used by " + String.join(", ", callers));
            if (name.equals("__cxa_guard_acquire")) {
                message.append(
                        ". It guards a static variable in a function: make its value a constant, or use -fno-threadsafe-statics");
            } else if (name.startsWith("_Z") && name.contains("__oclc_")) {
                message.append(". Declare it extern \"C\"");
            }
            Optional.ofNullable(namesakes.get(SymbolPattern.qualifiedName(shown)))
                    .ifPresent(other -> message.append(". There is a ")
                            .append(other)
                            .append(": do the declaration and the definition agree?"));
        }
        leftOut.forEach(
                fact -> message.append(
                        "\n" + fact
                                + ", which Maven does not pass on because it is optional or excluded. If these are its symbols, add it as a dependency."));
        return new MissingCodeException(
                message
                        + "\nDefine each one, or depend on its library with <type>rocm-bitcode</type>, or list it in <imports> if the consumer supplies it.");
    }
}
