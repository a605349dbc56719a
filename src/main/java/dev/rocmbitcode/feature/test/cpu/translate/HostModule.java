package dev.rocmbitcode.feature.test.cpu.translate;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.rocmbitcode.llvm.ir.DataLayout;
import dev.rocmbitcode.llvm.ir.Symbol;
import dev.rocmbitcode.llvm.ir.Type;
import dev.rocmbitcode.llvm.ir.text.Fragment;
import dev.rocmbitcode.llvm.ir.text.Global;
import dev.rocmbitcode.llvm.ir.text.Header;
import dev.rocmbitcode.llvm.ir.text.Instruction;
import dev.rocmbitcode.llvm.ir.text.ModuleText;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** Translates a linked and optimized device module into a module for the host. Both are text IR. */
public final class HostModule {
    /** The probes make a large frame hit the page below its fiber's stack, and not another fiber's stack. */
    private static final String PREAMBLE = """
      source_filename = "device"
      attributes #0 = { nounwind uwtable "probe-stack"="inline-asm" }
      !0 = !{!"branch_weights", i32 1, i32 100000}
      @rocm_cpu_dynamic_shared = external dso_local global [0 x i8]
      @rocm_cpu_running = external dso_local global [0 x i8]
      declare dso_local void @rocm_cpu_enter(i32)
      declare dso_local void @rocm_cpu_leave()
      declare dso_local void @rocm_cpu_meet(i32) nomerge
      declare dso_local void @rocm_cpu_access(ptr, ptr, i64, i32) cold nomerge
      declare dso_local void @rocm_cpu_fence(i32)
      declare dso_local void @rocm_cpu_array(ptr, i64, i32, i32)
      declare dso_local void @rocm_cpu_unset(ptr) cold nomerge
      declare dso_local void @rocm_cpu_count(i64, i32, i32, i64)
      declare dso_local void @rocm_cpu_intrinsic(ptr, ptr, i32, ptr)
      declare void @rocm_cpu_unsupported(ptr) nomerge
      declare void @rocm_cpu_trap(ptr) nomerge
      declare ptr @llvm.returnaddress(i32)
      """;

    private final ModuleText module;
    private final HostSpelling spelling;
    private final Strings strings = new Strings();
    private final ModuleTable table;
    private final Intrinsics intrinsics;
    private final Sites sites = new Sites();

    private final DebugNodes debugNodes;
    private final Device device;

    private HostModule(ModuleText module, Device device) {
        this.device = device;
        this.module = module;
        spelling = new HostSpelling(module);
        table = new ModuleTable(spelling, strings);
        intrinsics = new Intrinsics(spelling, strings);
        debugNodes = new DebugNodes(spelling);
    }

    /** Nothing in the device's module may be unresolved. */
    public static void write(ModuleText module, Device device, Path hostText) throws IOException {
        try (Writer out = Files.newBufferedWriter(hostText, ISO_8859_1)) {
            new HostModule(module, device).write(out);
        }
    }

    private void write(Writer out) throws IOException {
        out.write(PREAMBLE);
        for (Fragment type : module.types().values()) {
            out.write(spelling.of(type) + "\n");
        }
        for (Global global : module.globals()) {
            out.write(global.symbol().isFunction() ? function(module.header(global)) : variable(module.header(global)));
        }
        out.write(sites.definitions());
        out.write(intrinsics.definitions());
        out.write(table.definitions(
                device,
                module.find("@llvm.global_ctors") == null ? "" : "constructors that run when device code is loaded"));
        out.write(strings.definitions());
        debugNodes.write(out);
    }

    private String variable(Header header) {
        Global global = header.global();
        if (global.symbol().isLlvms() || global.symbol().kind() == Symbol.Kind.DYNAMIC_SHARED) {
            return "";
        }
        String body = module.value(global).text();
        if (global.hasBody() && global.symbol().isVariable()) {
            boolean shared = global.symbol().kind() == Symbol.Kind.SHARED_VARIABLE;
            Type type = header.type().type();
            Type standIn = GpuLayout.standIn(type);
            table.add(
                    shared ? Contract.SHARED_SYMBOL : Contract.VARIABLE_SYMBOL,
                    global.name(),
                    spelling.global(global),
                    DataLayout.GPU.size(type));
            boolean same = standIn.equals(type);
            String gap = "[" + (shared ? Contract.LARGE_GAP : Contract.SMALL_GAP) + " x i8]";
            body = "{ " + (same ? header.type().typeText() : standIn) + ", " + gap + " } { "
                    + (same ? body : new GpuLayout(module).constant(module.initializer(global))) + ", " + gap
                    + " zeroinitializer }";
        }
        // No two constants may share their bytes, as each has its own bounds. And the host may write to a __constant__
        // variable.
        Fragment front = header.without("unnamed_addr")
                .front()
                .edited(word -> word.equals("constant") && global.symbol().isForTheHost() ? "global" : word);
        return spelling.of(new Fragment(front + body + header.back())).text().stripTrailing()
                + debugNodes.attachment(header, ", ") + "\n";
    }

    private String function(Header header) {
        Global global = header.global();
        if (!global.hasBody()) {
            return global.symbol().isLlvms() && !global.name().startsWith("llvm.dbg.")
                    ? ""
                    : spelling.of(header.front()) + "\n";
        }
        if (global.symbol().isKernel()) {
            table.addKernel(header, module.attributes(global));
        }
        Map<String, List<Instruction>> blocks = module.blocks(global);
        Instructions instructions = new Instructions(
                intrinsics,
                debugNodes,
                header,
                new DataFlow(blocks.values()),
                new KeptValues(blocks.values(), sites),
                device.watched());
        return spelling.of(header.front()) + " #0" + debugNodes.attachment(header, " ") + " {\n"
                + new FunctionBody(instructions, sites, blocks)
                        .translate(global.symbol().isKernel());
    }
}
