package dev.rocmbitcode.pipeline.hsaco;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import dev.rocmbitcode.base.error.BuildException;
import dev.rocmbitcode.base.io.Exit;
import dev.rocmbitcode.engine.Command;
import dev.rocmbitcode.engine.Job;
import dev.rocmbitcode.llvm.ir.Linkage;
import dev.rocmbitcode.llvm.ir.ModuleFlag;
import dev.rocmbitcode.llvm.ir.Symbol;
import dev.rocmbitcode.llvm.ir.bitcode.SymbolTable;
import dev.rocmbitcode.llvm.ir.edit.AbiVersion;
import dev.rocmbitcode.llvm.ir.edit.Rewriter;
import dev.rocmbitcode.llvm.toolchain.Tool;
import dev.rocmbitcode.model.library.GpuTarget;
import dev.rocmbitcode.model.library.Variant;
import dev.rocmbitcode.pipeline.clang.ControlConstants;
import dev.rocmbitcode.pipeline.clang.DeviceLibraries;
import dev.rocmbitcode.pipeline.clang.Frontend;
import dev.rocmbitcode.pipeline.clang.driver.DriverPlan;
import dev.rocmbitcode.pipeline.context.Tools;
import dev.rocmbitcode.pipeline.symbols.Demangler;
import dev.rocmbitcode.pipeline.symbols.Exports;
import dev.rocmbitcode.pipeline.symbols.SymbolAgreement;
import dev.rocmbitcode.pipeline.symbols.Visibility;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Links a kernel's bitcode with what it needs of the libraries, as a consumer does. Create one for each link. */
public final class KernelLink {
    private final Tools tools;
    private final Job job;
    private final Settings settings;
    private final Path unit;
    private final Map<Linkable, Map<String, Symbol>> libraries = new LinkedHashMap<>();
    private Path module;
    private int steps;

    /**
     * What a kernel is linked with.
     *
     * @param owner the library that it is written for, which wins where several export a symbol
     * @param frontend the command that compiled it, without its source and output
     * @param compiledVersion the code object version that it is marked with, or 0
     * @param version the code object version that it is to have
     */
    public record Settings(
            List<Linkable> linkables,
            Optional<String> owner,
            Command frontend,
            GpuTarget target,
            int waveSize,
            int compiledVersion,
            int version) {

        /** The settings for a library's finished file, which needs nothing but the device libraries. */
        public static Settings alone(Frontend frontend, Variant variant, GpuTarget id) {
            return new Settings(
                    List.of(),
                    Optional.empty(),
                    frontend.command(/* linkDeviceLibraries= */ true),
                    id,
                    frontend.options().waveSize(id),
                    variant.version().number().orElse(0),
                    variant.toolVersion());
        }
    }

    public KernelLink(Tools tools, Job job, Settings settings, Path unit) {
        this.tools = tools;
        this.job = job;
        this.settings = settings;
        this.unit = unit;
        this.module = unit;
    }

    /** The module with everything that has been linked so far. */
    public Path module() {
        return module;
    }

    /**
     * The text of the linked module as a consumer's last link sees it: all that came from a library is internal, but its kernels and
     * the variables that may be written. HIP's own option, -amdgpu-internalize-symbols, leaves out aliases and tables.
     */
    public Path internalized() throws IOException {
        Path internalized = job.scratch("internalized.ll");
        Set<String> own = SymbolTable.read(unit).values().stream()
                .filter(Symbol::isVisible)
                .map(Symbol::name)
                .collect(toSet());
        List<String> kept = SymbolTable.read(module).values().stream()
                .filter(symbol -> symbol.isForTheHost() || symbol.isWritable() || own.contains(symbol.name()))
                .map(Symbol::name)
                .toList();
        Visibility.keepOnly(tools, job, kept, module, internalized);
        return internalized;
    }

    /**
     * Links libraries repeatedly until none defines a missing symbol, since they may import from each other in any
     * order.
     *
     * @return a library that the kernel calls but that is not built for its target, in which case linking stops
     */
    public Optional<Linkable> link(Path source) throws IOException {
        raiseVersion();
        return linkLibraries(source);
    }

    /** Like {@link #link}, but first optimizes the kernel by itself, as clang does with each source of a program. */
    public Optional<Linkable> optimizeAndLink(Command backend, Path source) throws IOException {
        raiseVersion();
        optimize(backend);
        return linkLibraries(source);
    }

    /** Optimizes the module as it is so far. */
    public void optimize(Command backend) throws IOException {
        Path optimized = job.scratch("optimized" + steps++ + ".bc");
        job.run(backend.args("-emit-llvm", "-c")
                .args(Tools.IR_INPUT)
                .input(module)
                .args("-o")
                .output(optimized));
        module = optimized;
    }

    private Optional<Linkable> linkLibraries(Path source) throws IOException {
        for (Linkable library : settings.linkables) {
            libraries.put(library, SymbolTable.read(library.bitcode()));
        }
        Set<String> taken = new HashSet<>();
        while (true) {
            List<Symbol> missing = SymbolTable.read(module).values().stream()
                    .filter(Symbol::isUnresolved)
                    .toList();
            Set<Linkable> needed = new LinkedHashSet<>();
            for (Symbol symbol : missing) {
                if (taken.add(symbol.name())) {
                    provider(symbol).ifPresent(needed::add);
                }
            }
            Optional<Linkable> unfit =
                    needed.stream().filter(library -> !library.fits()).findFirst();
            if (unfit.isPresent()) {
                return unfit;
            }
            if (needed.isEmpty()) {
                if (!missing.isEmpty()) {
                    addNeeded(deviceLibraries(source, missing));
                }
                return Optional.empty();
            }
            addNeeded(libraries.keySet().stream()
                    .filter(needed::contains)
                    .map(Linkable::bitcode)
                    .toList());
        }
    }

    private Optional<Linkable> provider(Symbol wanted) throws IOException {
        List<Linkable> providers = libraries.keySet().stream()
                .filter(library -> definition(library, wanted).isPresent())
                .toList();
        if (providers.isEmpty() || !providers.get(0).fits()) {
            return providers.stream().findFirst();
        }
        Linkable chosen = providers.get(0);
        List<String> rivals = providers.stream()
                .filter(library -> library.fits()
                        && definition(library, wanted).orElseThrow().linkage() == Linkage.EXTERNAL)
                .map(Linkable::library)
                .toList();
        if (rivals.size() > 1 && settings.owner.filter(rivals::contains).isEmpty()) {
            throw new BuildException("'" + new Demangler(tools, job, List.of(wanted.name())).apply(wanted.name())
                    + "' is exported by " + String.join(" and by ", rivals)
                    + ". Move the kernel into a folder that is named for the library that it tests.");
        }
        requireAgreement(wanted, chosen);
        return Optional.of(chosen);
    }

    private Optional<Symbol> definition(Linkable library, Symbol wanted) {
        return Optional.ofNullable(requireNonNull(libraries.get(library)).get(wanted.name()))
                .filter(Symbol::isVisible);
    }

    /**
     * Fails on a mismatched type or wave size. LLVM links either silently, into code that goes wrong on the GPU.
     */
    private void requireAgreement(Symbol wanted, Linkable library) throws IOException {
        SymbolAgreement agreement = new SymbolAgreement();
        agreement.add("the kernel", List.of(wanted));
        agreement.add(library.library(), List.of(definition(library, wanted).orElseThrow()));
        agreement.require(tools, job, "the kernel's link", "");
        int waveSize = settings.waveSize;
        if (library.waveSize() != 0 && waveSize != library.waveSize()) {
            throw new BuildException(
                    "The kernel has waves of " + waveSize + " lanes, and " + library.library() + " of "
                            + library.waveSize() + ". Move the kernel into a folder named " + library.library()
                            + ", or give the libraries one wave size. A file for one wave size cannot serve <testTargets> with another.");
        }
    }

    /**
     * Raises the kernel's code object version. Versions 5 and 6 differ only in a flag and a constant, so editing those
     * is cheaper than compiling again.
     */
    private void raiseVersion() throws IOException {
        if (settings.version == settings.compiledVersion) {
            return;
        }
        String flag = tools.versionFlag();
        Path raised = job.scratch("raised.ll");
        AbiVersion.set(tools.disassemble(job, module, "kernel.ll"), raised, settings.version);
        module = job.scratch("unmarked.ll");
        Rewriter.strip(raised, module, List.of(), List.of(flag));
        addNeeded(List.of(
                Files.writeString(job.scratch("version.ll"), ModuleFlag.versionModule(flag, settings.version))));
    }

    /**
     * The device libraries that clang would link into this kernel, and OpenCL's for a library in that language. Clang links them only into a source that it compiles, so they are
     * read from the driver's plan. A toolchain without them still gets the control constants.
     */
    private List<Path> deviceLibraries(Path source, List<Symbol> missing) throws IOException {
        Exit plan = job.attempt(settings.frontend
                .args("-mcode-object-version=" + settings.version, "-###")
                .path("", source));
        List<Path> files = DriverPlan.parse(plan).invocations().stream()
                .flatMap(invocation ->
                        DeviceLibraries.linkedBy(invocation, job.roots().project()).stream())
                .toList();
        if (files.isEmpty()) {
            return List.of(Files.writeString(
                    job.scratch("constants.ll"),
                    ControlConstants.module(settings.target, settings.waveSize, settings.version)));
        }
        Path openCl = files.get(files.size() - 1).resolveSibling("opencl.bc");
        boolean mayHelp =
                Files.exists(openCl) && !missing.stream().map(Symbol::name).allMatch(Exports::isToolchains);
        return mayHelp
                ? Stream.concat(Stream.of(openCl), files.stream()).distinct().toList()
                : files;
    }

    private void addNeeded(List<Path> files) throws IOException {
        Path linked = job.scratch("linked" + steps++ + ".bc");
        job.run(tools.command(Tool.LLVM_LINK)
                .args("--suppress-warnings", "--only-needed")
                .input(module)
                .inputs(files)
                .args("-o")
                .output(linked));
        module = linked;
    }
}
