package dev.rocmbitcode.feature.test.cpu.translate;

import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Writes {@code rocm_cpu_module}, through which the runtime finds the kernels and variables. Its layout is in runtime.h. */
final class ModuleTable {
    private static final String SYMBOL = "{ ptr, ptr, i64, i64 }";
    private static final Pattern LAUNCH_BOUND = Pattern.compile("\"amdgpu-flat-work-group-size\"=\"\\d+, ?(\\d+)\"");
    private static final int MOST_THREADS = 1024;

    private final Strings strings;
    private final List<String> symbols = new ArrayList<>();
    private final StringBuilder starters = new StringBuilder();

    /** In the order of the runtime's {@code Symbol::Kind}. */
    enum Kind {
        KERNEL(0),
        VARIABLE(1),
        SHARED(2);

        private final int number;

        Kind(int number) {
            this.number = number;
        }
    }

    ModuleTable(Strings strings) {
        this.strings = strings;
    }

    void add(Kind kind, String name, String address, String size) {
        symbols.add(SYMBOL + " { " + strings.operand(name) + ", ptr " + address + ", i64 " + size + ", i64 "
                + kind.number + " }");
    }

    /** Adds a kernel, behind a function that takes its arguments as hipLaunchKernel does: as an array of pointers. */
    void addKernel(String name, String function, List<String> parameters, String attributes) {
        String starter = "@start." + symbols.size();
        starters.append("define internal void " + starter + "(ptr %all) {\n");
        StringJoiner arguments = new StringJoiner(", ", "(", ")");
        for (int i = 0; i < parameters.size(); i++) {
            String parameter = parameters.get(i);
            starters.append(
                    "  %%slot%1$s = getelementptr ptr, ptr %%all, i32 %1$s\n  %%place%1$s = load ptr, ptr %%slot%1$s\n"
                            .formatted(i));
            int byReference = parameter.indexOf(" byref(");
            if (byReference < 0) {
                starters.append("  %%value%1$s = load %2$s, ptr %%place%1$s, align 1\n"
                        .formatted(i, IrTypes.leading(parameter)));
            } else {
                // The host's copy is not device memory.
                String type =
                        IrTypes.list(parameter, byReference + " byref".length()).get(0);
                starters.append(
                        "  %%value%1$s = alloca %2$s, align 256\n  call ptr @memcpy(ptr %%value%1$s, ptr %%place%1$s, i64 %3$s)\n"
                                .formatted(i, type, IrTypes.paddedSize(type)));
            }
            arguments.add(IrTypes.leading(parameter)
                    + (parameter.contains(" signext") ? " signext" : parameter.contains(" zeroext") ? " zeroext" : "")
                    + " %value" + i);
        }
        starters.append("  call void " + function + arguments + "\n  ret void\n}\n");
        Matcher bound = LAUNCH_BOUND.matcher(attributes);
        add(Kind.KERNEL, name, starter, bound.find() ? bound.group(1) : String.valueOf(MOST_THREADS));
    }

    /** {@code obstacle} is what keeps every kernel from running, or nothing. */
    String definitions(Device device, String obstacle) {
        return starters + "@symbols = internal constant [" + symbols.size() + " x " + SYMBOL + "] ["
                + String.join(", ", symbols) + "]\n"
                + "@rocm_cpu_module = constant { ptr, ptr, ptr, i32, i32, i32, i32 } { %s, %s, ptr @symbols, i32 %s, i32 %s, i32 %s, i32 %s }\n"
                        .formatted(
                                strings.operand(device.id().toString()),
                                strings.operand(obstacle),
                                symbols.size(),
                                device.waveSize(),
                                device.id().generation(),
                                device.codeObjectVersion());
    }
}
