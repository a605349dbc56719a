package dev.rocmbitcode.feature.test.cpu.translate;

import dev.rocmbitcode.llvm.ir.text.Clause;
import dev.rocmbitcode.llvm.ir.text.Header;
import dev.rocmbitcode.llvm.ir.text.Operand;
import java.util.ArrayList;
import java.util.List;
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

    void add(int kind, String name, String address, String size) {
        symbols.add(Contract.SYMBOL + " { " + strings.operand(name) + ", ptr " + address + ", i64 " + size + ", i64 "
                + kind + " }");
    }

    /** Adds a kernel, behind a function that takes its arguments as hipLaunchKernel does: as an array of pointers. */
    void addKernel(Header kernel, List<Clause> attributes) {
        List<Operand> parameters = kernel.parameters();
        String starter = "@start." + symbols.size();
        starters.append("define internal void " + starter + "(ptr %all) {\n");
        StringJoiner arguments = new StringJoiner(", ", "(", ")");
        for (int i = 0; i < parameters.size(); i++) {
            Operand parameter = parameters.get(i);
            starters.append(
                    "  %%slot%1$s = getelementptr ptr, ptr %%all, i32 %1$s\n  %%place%1$s = load ptr, ptr %%slot%1$s\n"
                            .formatted(i));
            Operand copied = Clause.find(parameter.attributes(), "byref")
                    .map(Clause::pointee)
                    .orElse(null);
            if (copied == null) {
                starters.append(
                        "  %%value%1$s = load %2$s, ptr %%place%1$s, align 1\n".formatted(i, spelling.type(parameter)));
            } else {
                // The host's copy is not device memory.
                starters.append(
                        "  %%value%1$s = alloca %2$s, align 256\n  call ptr @memcpy(ptr %%value%1$s, ptr %%place%1$s, i64 %3$s)\n"
                                .formatted(i, spelling.type(copied), spelling.paddedSize(copied)));
            }
            arguments.add(spelling.type(parameter) + " " + parameter.shape().extension() + " %value" + i);
        }
        starters.append("  call void " + spelling.global(kernel.global()) + arguments + "\n  ret void\n}\n");
        String mostThreads = Clause.find(attributes, "amdgpu-flat-work-group-size")
                .map(range -> range.list().get(1))
                .orElse(String.valueOf(Contract.MOST_THREADS));
        add(Contract.KERNEL_SYMBOL, kernel.global().name(), starter, mostThreads);
    }

    /** {@code obstacle} is what keeps every kernel from running, or nothing. */
    String definitions(Device device, String obstacle) {
        return starters + "@symbols = internal constant [" + symbols.size() + " x " + Contract.SYMBOL + "] ["
                + String.join(", ", symbols) + "]\n"
                + "@rocm_cpu_module = constant %s { %s, %s, ptr @symbols, i32 %s, i32 %s, i32 %s, i32 %s }\n"
                        .formatted(
                                Contract.MODULE,
                                strings.operand(device.id().toString()),
                                strings.operand(obstacle),
                                symbols.size(),
                                device.waveSize(),
                                device.id().generation(),
                                device.codeObjectVersion());
    }
}
