package dev.rocmbitcode.feature.test.cpu.translate;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.stream.Collectors.toSet;

import dev.rocmbitcode.llvm.ir.Global;
import dev.rocmbitcode.llvm.ir.IrModule;
import dev.rocmbitcode.llvm.ir.ModuleText;
import dev.rocmbitcode.llvm.ir.Symbol;
import dev.rocmbitcode.llvm.ir.Syntax;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Translates a linked and optimized device module, without debug information, into one for the host. Both are text IR. */
public final class HostModule {
    /** The probes make a large frame hit the page below its fiber's stack, and not another fiber's stack. */
    private static final String PREAMBLE = """
      source_filename = "device"
      attributes #0 = { nounwind "probe-stack"="inline-asm" }
      @rocm_cpu_dynamic_shared = external global [0 x i8]
      declare void @rocm_cpu_enter(i32)
      declare void @rocm_cpu_leave()
      declare void @rocm_cpu_round(i32)
      declare void @rocm_cpu_access(i32, ptr, i64, i32)
      declare void @rocm_cpu_intrinsic(ptr, ptr)
      declare void @rocm_cpu_unsupported(ptr)
      declare ptr @memcpy(ptr, ptr, i64)
      """;

    /** The bytes after a variable that belong to none, so that an access beyond it is not taken for one of the next. */
    private static final int GAP = 256;

    private static final int GAP_AFTER_SHARED = 64 << 10;

    private final ModuleText module;
    private final Map<String, Symbol> symbols;
    private final HostSpelling spelling;
    private final Strings strings = new Strings();
    private final ModuleTable table = new ModuleTable(strings);
    private final Intrinsics intrinsics;
    private final Instructions instructions;
    private final Set<String> declared = new HashSet<>();

    private HostModule(ModuleText module, Map<String, Symbol> symbols) {
        this.module = module;
        this.symbols = symbols;
        spelling = new HostSpelling(module.globals().stream()
                .filter(global -> is(global, Symbol.Kind.DYNAMIC_SHARED))
                .map(Global::spelling)
                .collect(toSet()));
        intrinsics = new Intrinsics(spelling, strings);
        instructions = new Instructions(module, spelling, intrinsics, strings);
    }

    /** {@code summary} is that of the device's text, in which nothing may be unresolved. */
    public static void write(Path deviceText, IrModule summary, Device device, Path hostText) throws IOException {
        try (ModuleText module = ModuleText.open(deviceText);
                Writer out = Files.newBufferedWriter(hostText, ISO_8859_1)) {
            new HostModule(module, summary.symbols()).write(device, out);
        }
    }

    private void write(Device device, Writer out) throws IOException {
        out.write(PREAMBLE);
        for (String type : module.types().values()) {
            out.write(spelling.of(type) + "\n");
        }
        for (Global global : module.globals()) {
            out.write(global.kind() == Global.Kind.FUNCTION ? function(global) : variable(global));
        }
        for (Map.Entry<String, String> declaration : instructions.declarations().entrySet()) {
            out.write(declared.add(declaration.getKey()) ? declaration.getValue() : "");
        }
        out.write(intrinsics.definitions());
        out.write(table.definitions(
                device,
                module.find("@llvm.global_ctors") == null ? "" : "constructors that run when device code is loaded"));
        out.write(strings.definitions());
    }

    private boolean is(Global global, Symbol.Kind kind) {
        Symbol symbol = symbols.get(global.name());
        return symbol != null && symbol.kind() == kind;
    }

    private String variable(Global global) throws IOException {
        if (global.spelling().startsWith("@llvm.") || is(global, Symbol.Kind.DYNAMIC_SHARED)) {
            return "";
        }
        String body = module.body(global);
        if (global.hasBody() && global.kind() != Global.Kind.ALIAS) {
            String type = module.type(global);
            boolean shared = is(global, Symbol.Kind.SHARED_VARIABLE);
            table.add(
                    shared ? ModuleTable.Kind.SHARED : ModuleTable.Kind.VARIABLE,
                    global.name(),
                    spelling.global(global.spelling()),
                    IrTypes.paddedSize(spelling.of(type)));
            String gap = "[" + (shared ? GAP_AFTER_SHARED : GAP) + " x i8]";
            body = "{ " + type + ", " + gap + " } { " + body + ", " + gap + " zeroinitializer }";
        }
        // The host may write to a __constant__ variable. No two constants may share their bytes, as each has its own
        // bounds.
        String front = module.front(global)
                .replace(" externally_initialized constant ", " externally_initialized global ")
                .replace(" unnamed_addr ", " ");
        return spelling.of(front + body + module.back(global)).stripTrailing() + "\n";
    }

    private String function(Global global) throws IOException {
        String front = spelling.of(module.front(global)).stripTrailing();
        String name = spelling.global(global.spelling());
        int at = Syntax.find(front, '@', 0);
        int open = at + name.length();
        List<String> parameters = IrTypes.list(front, open);
        if (!global.hasBody()) {
            if (parameters.contains("metadata") || !declared.add(name)) {
                return "";
            }
            if (!HostSpelling.isForTheRuntime(global.spelling())) {
                return front + "\n";
            }
            intrinsics.declare(
                    global.spelling(),
                    IrTypes.trailing(front.substring(0, at)),
                    parameters.stream().map(IrTypes::leading).toList());
            return "";
        }
        if (is(global, Symbol.Kind.KERNEL)) {
            table.addKernel(global.name(), name, parameters, module.attributes(global));
        }
        return front.substring(0, Syntax.endOfGroup(front, open) + 1) + " #0 {\n"
                + new FunctionBody(instructions, parameters, module.body(global)).translate();
    }
}
