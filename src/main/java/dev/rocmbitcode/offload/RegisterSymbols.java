package dev.rocmbitcode.offload;

import static java.util.Objects.requireNonNull;

import dev.rocmbitcode.clang.Frontend;
import dev.rocmbitcode.context.Tools;
import dev.rocmbitcode.engine.Action;
import dev.rocmbitcode.engine.Command;
import dev.rocmbitcode.engine.Input;
import dev.rocmbitcode.engine.Job;
import dev.rocmbitcode.engine.Output;
import dev.rocmbitcode.engine.Task;
import dev.rocmbitcode.io.Resources;
import dev.rocmbitcode.ir.IrModule;
import dev.rocmbitcode.ir.Shape;
import dev.rocmbitcode.ir.SymbolTable;
import dev.rocmbitcode.toolchain.Tool;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;

/**
 * Makes the object through which host code names a library's variables and kernels, under either offload driver.
 *
 * @param bitcode the library's files
 * @param stubs what {@link CompileStubs} has made of its sources
 * @param object an empty file if the library has nothing for the host
 */
public record RegisterSymbols(
        Tools tools,
        String library,
        @Input List<Path> bitcode,
        @Input List<Path> stubs,
        @Output Path object) implements Task {

    /** A {@code __managed__} variable is a pointer. Its value has the same name, with this after it. */
    static final String MANAGED = ".managed";

    /** A name with a dot is that of a static variable, or of a managed one's value. */
    private static final Pattern NAMEABLE = Pattern.compile("[^.\"\\\\\\s]+");

    /**
     * A symbol that the object has if the library has a {@code __managed__} variable. A link must ask for it, since device
     * code can use such a variable only once it is registered, whether or not host code names it.
     */
    public static String anchor(String library) {
        return library.replaceAll("\\W", "_") + "_bitcode_managed";
    }

    public Action action() {
        return Action.of("write the host's symbols for " + library, this).is(Action.Trait.QUIET);
    }

    @Override
    public void run(Job job) throws IOException {
        List<String> lines = lines();
        if (lines.isEmpty()) {
            Files.write(job.output(object), new byte[0]);
            return;
        }
        Files.write(job.scratch("symbols.h"), lines);
        String text = Resources.text(RegisterSymbols.class, "registration.hip");
        if (lines.stream().anyMatch(line -> line.startsWith("MANAGED"))) {
            text += "char anchor asm(\"" + anchor(library) + "\");\n";
        }
        Command clang = tools.command(Tool.CLANG).args("-fPIC", "-O1", "-w", "-c");
        Path registration = job.scratch("registration.bc");
        job.run(clang.args("-x", "hip", "-std=c++17", "--cuda-host-only", "-fgpu-rdc", "--offload-new-driver")
                .args("-nogpuinc", "-nogpulib", "-emit-llvm")
                .args(Frontend.unitId(library))
                .input(Files.writeString(job.scratch("registration.hip"), text))
                .args("-o")
                .output(registration));
        Path linked = job.scratch("linked.bc");
        job.run(tools.command(Tool.LLVM_LINK)
                .args("--suppress-warnings")
                .input(registration)
                .inputs(stubs)
                .args("-o")
                .output(linked));
        job.run(clang.args("-x", "ir").input(linked).args("-o").output(object));
    }

    private List<String> lines() throws IOException {
        Map<String, SymbolTable.Entry> symbols = new TreeMap<>();
        for (Path file : bitcode) {
            SymbolTable.read(file).values().stream()
                    .filter(symbol -> symbol.isVisible() && symbol.isForTheHost())
                    .forEach(symbol -> symbols.putIfAbsent(symbol.name(), symbol));
        }
        Set<String> inStubs = new HashSet<>();
        for (Path file : stubs) {
            inStubs.addAll(IrModule.read(file).symbols().keySet());
        }
        List<String> lines = new ArrayList<>();
        for (String name :
                symbols.keySet().stream().filter(NAMEABLE.asMatchPredicate()).toList()) {
            String start = "(symbol" + lines.size() + ", \"" + name + '"';
            boolean managed = symbols.containsKey(name + MANAGED);
            SymbolTable.Entry symbol = requireNonNull(symbols.get(managed ? name + MANAGED : name));
            if (!(symbol.shape() instanceof Shape.Variable variable)) {
                if (inStubs.contains(name)) {
                    lines.add("KERNEL" + start + ")");
                }
            } else if (!managed) {
                lines.add("VARIABLE" + start + ", " + variable.size() + ", " + variable.isInConstantMemory() + ")");
            } else if (inStubs.contains(name)) {
                lines.add("MANAGED" + start + ", " + variable.size() + ", " + symbol.alignment() + ")");
            }
        }
        return lines;
    }
}
