package dev.rocmbitcode.pipeline.host;

import static java.util.Objects.requireNonNull;

import dev.rocmbitcode.base.io.Resources;
import dev.rocmbitcode.engine.Action;
import dev.rocmbitcode.engine.Command;
import dev.rocmbitcode.engine.Input;
import dev.rocmbitcode.engine.Job;
import dev.rocmbitcode.engine.Output;
import dev.rocmbitcode.engine.Task;
import dev.rocmbitcode.llvm.ir.Shape;
import dev.rocmbitcode.llvm.ir.Symbol;
import dev.rocmbitcode.llvm.ir.bitcode.SymbolTable;
import dev.rocmbitcode.llvm.ir.edit.Extraction;
import dev.rocmbitcode.llvm.ir.text.ModuleText;
import dev.rocmbitcode.llvm.toolchain.Tool;
import dev.rocmbitcode.pipeline.clang.Frontend;
import dev.rocmbitcode.pipeline.context.ModuleSymbols;
import dev.rocmbitcode.pipeline.context.Tools;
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

    /** A name that a string in C++ can hold as it is. */
    private static final Pattern PLAIN = Pattern.compile("[^\"\\\\\\s]+");

    /**
     * A symbol that the object has if the library has a {@code __managed__} variable. A link must ask for it, since device
     * code can use such a variable only once it is registered, whether or not host code names it.
     */
    public static String anchor(String library) {
        return library.replaceAll("[^\\w.+-]", "_") + "_bitcode_managed";
    }

    public Action action() {
        return Action.of("write the host's symbols for " + library, this).is(Action.Trait.QUIET);
    }

    @Override
    public void run(Job job) throws IOException {
        Map<String, Symbol> symbols = new TreeMap<>();
        List<Path> values = new ArrayList<>();
        for (Path file : bitcode) {
            Set<String> managed = new HashSet<>();
            for (Symbol symbol : SymbolTable.read(file).values()) {
                boolean first = symbol.isVisible()
                        && symbol.isForTheHost()
                        && symbols.putIfAbsent(symbol.name(), symbol) == null;
                if (first && symbol.name().endsWith(ModuleSymbols.MANAGED)) {
                    managed.add(symbol.name());
                }
            }
            if (!managed.isEmpty()) {
                Path extracted = job.scratch("values" + values.size() + ".ll");
                Extraction.data(tools.disassemble(job, file, "library.ll"), managed::contains, extracted);
                values.add(extracted);
            }
        }
        List<String> lines = lines(symbols);
        if (lines.isEmpty()) {
            Files.write(job.output(object), new byte[0]);
            return;
        }
        Files.write(job.scratch("symbols.h"), lines);
        Command clang = tools.command(Tool.CLANG).args("-fPIC", "-O1", "-w", "-c");
        Command hip = clang.args(
                        "-x", "hip", "--cuda-host-only", "-fgpu-rdc", "--offload-new-driver", "-nogpuinc", "-nogpulib")
                .args(Frontend.unitId(library));
        String anchor = values.isEmpty() ? "" : "char anchor asm(\"" + anchor(library) + "\");\n";
        Command link = tools.command(Tool.LLVM_LINK)
                .args("--suppress-warnings")
                .input(compile(job, hip, "stand_ins.hip", ""))
                .input(compile(job, clang, "registration.cpp", anchor))
                .inputs(stubs);
        for (Path file : values) {
            link = link.args("--override").input(file);
        }
        Path linked = job.scratch("linked.bc");
        job.run(link.args("-o").output(linked));
        job.run(clang.args(Tools.IR_INPUT).input(linked).args("-o").output(object));
    }

    private static Path compile(Job job, Command clang, String resource, String ending) throws IOException {
        Path source =
                Files.writeString(job.scratch(resource), Resources.text(RegisterSymbols.class, resource) + ending);
        Path compiled = job.scratch(resource + ".bc");
        job.run(clang.args("-std=c++17", "-emit-llvm").input(source).args("-o").output(compiled));
        return compiled;
    }

    private List<String> lines(Map<String, Symbol> symbols) throws IOException {
        Set<String> inStubs = new HashSet<>();
        for (Path file : stubs) {
            inStubs.addAll(ModuleText.read(file, ModuleText::symbols).keySet());
        }
        List<String> lines = new ArrayList<>();
        for (String name :
                symbols.keySet().stream().filter(PLAIN.asMatchPredicate()).toList()) {
            String start = "(symbol" + lines.size() + ", \"" + name + '"';
            boolean managed = symbols.containsKey(name + ModuleSymbols.MANAGED);
            Symbol symbol = requireNonNull(symbols.get(managed ? name + ModuleSymbols.MANAGED : name));
            if (!(symbol.shape() instanceof Shape.Variable variable)) {
                if (inStubs.contains(name)) {
                    lines.add("KERNEL" + start + ")");
                }
            } else if (managed) {
                lines.add("MANAGED" + start + ", " + variable.size() + ", " + symbol.alignment() + ")");
            } else if (!name.contains(".")) {
                // A name with a dot is that of a managed variable's value, or of a static variable.
                lines.add("VARIABLE" + start + ", " + variable.size() + ", " + variable.isInConstantMemory() + ")");
            }
        }
        return lines;
    }
}
