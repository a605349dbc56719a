package dev.rocmbitcode.feature.test.cpu.translate;

import static java.util.Objects.requireNonNullElse;

import dev.rocmbitcode.llvm.ir.ModuleText;
import dev.rocmbitcode.llvm.ir.Syntax;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Translates single instructions. Each call and each access to memory that other lanes can see is a <em>site</em>, which
 * tells the runtime its number.
 */
final class Instructions {
    private static final int WRITES = 1;
    private static final int POLLS = 2;
    private static final int UNCHANGING = 4;

    private static final String RESULT = " +(%" + Syntax.NAME + " = )?";
    private static final Pattern ACCESS =
            Pattern.compile(RESULT + "(load|store|atomicrmw|cmpxchg) ((?:atomic |weak |volatile )*)(.*)");
    private static final Pattern CALL = Pattern.compile(RESULT + "(?:\\w*tail )?call .*");
    private static final Pattern CALLEE = Pattern.compile("[@%]" + Syntax.NAME + "(?=\\()");
    private static final Pattern ASSEMBLY = Pattern.compile("(.*?) asm (?:\\w+ )*\"([^\"]*)\", \"([^\"]*)\"(\\(.*)");
    private static final Pattern ORDERING =
            Pattern.compile("( (unordered|monotonic|acquire|release|acq_rel|seq_cst))+$");

    private static final Pattern TO_INTEGER =
            Pattern.compile(RESULT + "(fpto[su]i) ((?:<(\\d+) x )?(float|double)>?) (.*) to ((?:<\\d+ x )?i32>?)");
    private static final String CONSTANT_MEMORY = "ptr addrspace(4)";
    private static final String PRIVATE_MEMORY = "ptr addrspace(5)";

    private final ModuleText module;
    private final HostSpelling spelling;
    private final Intrinsics intrinsics;
    private final Strings strings;
    private final Map<String, String> declarations = new TreeMap<>();
    private int sites;

    Instructions(ModuleText module, HostSpelling spelling, Intrinsics intrinsics, Strings strings) {
        this.module = module;
        this.spelling = spelling;
        this.intrinsics = intrinsics;
        this.strings = strings;
    }

    /** The number of the last site. They count from 1, across the whole module. */
    int sites() {
        return sites;
    }

    int newSite() {
        return ++sites;
    }

    /** The lines that take the place of one. */
    String translate(String line) throws IOException {
        Matcher access = ACCESS.matcher(line);
        if (access.matches()) {
            return check(access) + spelling.of(line);
        }
        if (line.contains(" = fpto")) {
            return saturating(spelling.of(line));
        }
        Matcher call = CALL.matcher(line);
        return call.matches() ? call(line, requireNonNullElse(call.group(1), "")) : spelling.of(line);
    }

    /** A GPU's conversion to 32 bits gives the nearest integer that fits, and 0 for a NaN. */
    private String saturating(String line) {
        Matcher cast = TO_INTEGER.matcher(line);
        if (!cast.matches()) {
            return line;
        }
        String vector = cast.group(4) == null ? "" : "v" + cast.group(4);
        String name = "@llvm." + cast.group(2) + ".sat." + vector + "i32." + vector
                + (cast.group(5).equals("float") ? "f32" : "f64");
        String start = cast.group(7) + " " + name + "(" + cast.group(3);
        declarations.put(name, "declare " + start + ")\n");
        return "  " + cast.group(1) + "call " + start + " " + cast.group(6) + ")";
    }

    /** The host's intrinsics that the translation has brought in, by name. */
    Map<String, String> declarations() {
        return declarations;
    }

    private String check(Matcher access) {
        String operation = access.group(2);
        List<String> operands = Syntax.split(
                operation.equals("atomicrmw") ? access.group(4).replaceFirst("\\w+ ", "") : access.group(4), ',');
        boolean plain = operation.equals("load") || operation.equals("store");
        int kind = (operation.equals("load") ? 0 : WRITES)
                | (plain && access.group(3).isEmpty() ? 0 : POLLS);
        return check(
                operands.get(plain ? 1 : 0),
                IrTypes.size(IrTypes.leading(spelling.of(operands.get(plain ? 0 : 1)))),
                kind);
    }

    private String check(String pointer, String size, int kind) {
        return pointer.startsWith(PRIVATE_MEMORY)
                ? ""
                : "  call void @rocm_cpu_access(i32 " + newSite() + ", "
                        + ORDERING.matcher(spelling.of(pointer)).replaceFirst("") + ", i64 " + size + ", i32 "
                        + (pointer.startsWith(CONSTANT_MEMORY) ? UNCHANGING : kind)
                        + ")\n";
    }

    private String call(String line, String result) throws IOException {
        String host = spelling.of(line);
        Matcher assembly = ASSEMBLY.matcher(host);
        if (assembly.matches()) {
            return assembly(assembly, result);
        }
        Matcher callee = CALLEE.matcher(line);
        String name = callee.find() ? callee.group() : "";
        if (name.matches("@llvm\\.mem(cpy|move|set)\\..*")) {
            return checkRanges(name, IrTypes.list(line, callee.end())) + host;
        }
        if (name.startsWith("@llvm.") && line.contains("metadata !")) {
            return withMetadata(
                    name,
                    IrTypes.list(line, callee.end()),
                    result,
                    IrTypes.trailing(spelling.of(line.substring(0, callee.start()))));
        }
        if (HostSpelling.isHostIntrinsic(name)) {
            return host;
        }
        // An operand with no value would be whatever the CPU had at hand, which may differ from run to run.
        return asSite(
                HostSpelling.isForTheRuntime(name)
                        ? host.replaceAll(" (undef|poison)(?=[,)])", " zeroinitializer")
                        : host);
    }

    private String asSite(String call) {
        return "  call void @rocm_cpu_enter(i32 " + newSite() + ")\n" + call + "\n  call void @rocm_cpu_leave()";
    }

    private String checkRanges(String name, List<String> operands) {
        List<String> length = Syntax.split(operands.get(2), ' ');
        String size = "%size." + newSite();
        return "  " + size + (length.get(0).equals("i64") ? " = bitcast " : " = zext ") + length.get(0) + " "
                + length.get(length.size() - 1) + " to i64\n"
                + (name.startsWith("@llvm.memset") ? "" : check(operands.get(1), size, 0))
                + check(operands.get(0), size, WRITES);
    }

    /** Assembly that is empty or a comment only hides a value from the optimizer, as the device libraries often do. */
    private String assembly(Matcher assembly, String result) {
        String text = Syntax.unquote('"' + assembly.group(2) + '"');
        if (text.lines().allMatch(each -> each.matches("\\s*((;|//).*)?"))) {
            if (result.isEmpty()) {
                return "";
            }
            if (assembly.group(3).matches("=&?\\w+,0(,~.*)?")) {
                String operand = IrTypes.list(assembly.group(4), 0).get(0);
                return "  " + result + "freeze " + IrTypes.leading(operand) + " " + IrTypes.trailing(operand);
            }
        }
        return unsupported(
                "the inline assembly \"" + text.strip().replaceAll("\\s+", " ") + '"',
                result,
                IrTypes.trailing(assembly.group(1)));
    }

    private String withMetadata(String name, List<String> operands, String result, String type) throws IOException {
        if (name.startsWith("@llvm.read_register.")) {
            String register = module.node(Integer.parseInt(operands.get(0).replace("metadata !", "")))
                    .replaceAll("(?s).*!\"(\\w*).*", "$1");
            String known = name.replace("read_register.", "read_register." + register + ".");
            intrinsics.declare(known, type, List.of());
            return asSite("  " + result + "call " + type + " " + spelling.global(known) + "()");
        }
        // Those with no result only inform the optimizer.
        return HostSpelling.isHostIntrinsic(name) && result.isEmpty()
                ? ""
                : unsupported("the intrinsic " + name.substring(1), result, type);
    }

    private String unsupported(String what, String result, String type) {
        return asSite("  call void @rocm_cpu_unsupported(" + strings.operand(what) + ")")
                + (result.isEmpty() ? "" : "\n  " + result + "freeze " + type + " poison");
    }
}
