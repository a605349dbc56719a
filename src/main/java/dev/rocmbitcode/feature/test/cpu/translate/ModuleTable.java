package dev.rocmbitcode.feature.test.cpu.translate;

import dev.rocmbitcode.llvm.ir.DataLayout;
import dev.rocmbitcode.llvm.ir.Symbol;
import dev.rocmbitcode.llvm.ir.text.Clause;
import dev.rocmbitcode.llvm.ir.text.Fragment;
import dev.rocmbitcode.llvm.ir.text.Global;
import dev.rocmbitcode.llvm.ir.text.Header;
import dev.rocmbitcode.llvm.ir.text.ModuleText;
import dev.rocmbitcode.llvm.ir.text.Operand;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;

/** Writes {@code rocm_cpu_module}, through which the runtime finds the kernels and variables.   */
final class ModuleTable {
    private final HostSpelling spelling;
    private final Strings strings;
    private final List<String> symbols = new ArrayList<>();
    private final StringBuilder starters = new StringBuilder();

    ModuleTable(HostSpelling spelling, Strings strings) {
        this.spelling = spelling;
        this.strings = strings;
    }

    void add(int kind, String name, String address, long size) {
        add(kind, name, address, size, "ptr null, i32 0, i32 0");
    }

    private void add(int kind, String name, String address, long size, String ofKernel) {
        symbols.add(Contract.SYMBOL + " { " + strings.operand(name) + ", ptr " + address + ", i64 " + size + ", i64 "
                + kind + ", " + ofKernel + " }");
    }

    /** Adds a kernel, behind a function that takes its arguments from memory. */
    void addKernel(Header kernel, List<Clause> attributes) {
        String starter = "@start." + symbols.size();
        Code code = new Code();
        List<String> places = new ArrayList<>();
        StringJoiner arguments = new StringJoiner(", ", "(", ")");
        long offset = 0;
        for (Operand parameter : kernel.parameters()) {
            Operand copied = Clause.find(parameter.attributes(), "byref")
                    .map(Clause::pointee)
                    .orElse(null);
            long size = DataLayout.GPU.storeSize((copied == null ? parameter : copied).type());
            String value = code.value("getelementptr i8, ptr %all, i64 " + offset);
            if (copied == null) {
                value = code.value("load " + parameter.typeText() + ", ptr " + value + ", align 1");
            }
            arguments.add(parameter.typeText() + " " + parameter.shape().extension() + " " + value);
            places.add("{ i32, i32 } { i32 " + offset + ", i32 " + size + " }");
            offset += (size + 15) / 16 * 16;
        }
        code.add("call void " + kernel.global().spelling() + arguments);
        starters.append("define internal void " + starter + "(ptr %all) {\n" + spelling.of(new Fragment(code.take()))
                        + "  ret void\n}\n")
                .append(starter + ".parameters = private constant [" + places.size() + " x { i32, i32 }] ["
                        + String.join(", ", places) + "]\n");
        long mostThreads = Clause.find(attributes, "amdgpu-flat-work-group-size")
                .map(range -> Integer.valueOf(range.list().get(1)))
                .orElse(Contract.MOST_THREADS);
        add(
                Contract.KERNEL_SYMBOL,
                kernel.global().name(),
                starter,
                mostThreads,
                "ptr " + starter + ".parameters, i32 " + places.size() + ", i32 "
                        + sharedSize(kernel.global(), new HashSet<>()));
    }

    /** The bytes of the shared variables that a global leads to, other than through those that are known. */
    private long sharedSize(Global global, Set<Global> known) {
        ModuleText module = spelling.module();
        if (!known.add(global)) {
            return 0;
        }
        return global.symbol().kind() == Symbol.Kind.SHARED_VARIABLE
                ? DataLayout.GPU.size(module.header(global).type().type())
                : module.uses(global).all().stream()
                        .mapToLong(used -> sharedSize(used, known))
                        .sum();
    }

    /** {@code obstacle} is what keeps every kernel from running, or nothing. */
    String definitions(Device device, String obstacle) {
        return starters + "@symbols = internal constant [" + symbols.size() + " x " + Contract.SYMBOL + "] ["
                + String.join(", ", symbols) + "]\n"
                + "@rocm_cpu_module = constant %s { %s, %s, ptr @symbols, i32 %s, i32 %s, i32 %s, i32 %s, i32 %s }\n"
                        .formatted(
                                Contract.MODULE,
                                strings.operand(device.id().toString()),
                                strings.operand(obstacle),
                                symbols.size(),
                                device.waveSize(),
                                device.id().generation(),
                                device.codeObjectVersion(),
                                device.watched() ? 1 : 0);
    }
}
