package dev.rocmbitcode.feature.test.cpu.translate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rocmbitcode.base.io.Resources;
import dev.rocmbitcode.llvm.ir.DataLayout;
import dev.rocmbitcode.llvm.ir.text.ModuleText;
import dev.rocmbitcode.model.library.GpuTarget;
import dev.rocmbitcode.testing.EachLlvm;
import dev.rocmbitcode.testing.Llvm;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The translator, from device text to host text. CpuRunnerTest shows that such text computes the right values. */
class HostModuleTest {
    @TempDir
    Path folder;

    private String translate(String device) throws IOException {
        try (ModuleText module = ModuleText.open(Files.writeString(folder.resolve("device.ll"), device))) {
            HostModule.write(module, new Device(GpuTarget.parse("gfx90a"), 64, 5, false), folder.resolve("host.ll"));
        }
        return Files.readString(folder.resolve("host.ll"));
    }

    /** Each row has an instruction and some of the lines that it becomes, with a semicolon between them. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
      %v = load <3 x float>, ptr addrspace(1) %p, align 16, !tbaa !0 | @rocm_cpu_access(ptr @cpu.window.0, ptr %p, i64 12, i32 0); %v = load <3 x float>, ptr %p, align 1
      store volatile i8 1, ptr addrspace(3) @tile, align 1           | @rocm_cpu_meet(i32 4); ptr @device.tile, i64 1, i32 3); store volatile i8 1, ptr @device.tile, align 1
      store i32 0, ptr addrspace(5) %p, align 4                      | `0:\n  store i32 0, ptr %p, align 1\n  ret void`
      %v = atomicrmw add ptr %p, i64 1 syncscope("agent") monotonic  | ptr %p, i64 8, i32 3); %v = atomicrmw add ptr %p, i64 1 monotonic
      %v = addrspacecast ptr addrspace(3) @dynamic to ptr            | %v = bitcast ptr @rocm_cpu_dynamic_shared to ptr
      %v = getelementptr inbounds { ptr addrspace(3), i128 }, ptr %p, i32 1 | %v = getelementptr inbounds { i32, [2 x i64] }, ptr %p, i32 1
      %v = load { i8, ptr addrspace(5) }, ptr addrspace(5) %p        | getelementptr { i8, i32 }, ptr %p, i32 0, i32 1; load i32; inttoptr i32; %v = freeze { i8, ptr }
      %v = fptoui <2 x double> %p to <2 x i32>                       | call <2 x i32> @llvm.fptoui.sat.v2i32.v2f64(<2 x double> %p)
      %v = fptosi float %p to i64                                    | %v = fptosi float %p to i64
      %v = tail call float @llvm.fmuladd.f32(float %p) #0            | %v = call float @llvm.fma.f32(float %p); declare float @llvm.fma.f32(float)
      %v = call i32 @llvm.amdgcn.readlane(i32 poison, i32 %undef)    | (i32 bitcast (i32 2054847098 to i32), i32 %undef,
      call void %p(ptr @"tail call")                                 | @rocm_cpu_enter(i32 4); call void %p(ptr @"device.tail call"); @rocm_cpu_leave()
      %v = call i64 @llvm.read_register.i64(metadata !1)             | %v = call i64 @intrinsic.0(i32 4); c"llvm.read_register.exec.i64
      %v = call i32 asm sideeffect "// hide", "=v,0"(i32 %p)         | %v = freeze i32 %p
      %v = call i32 asm "v_mov_b32 v0, 1", "=v"()                    | @rocm_cpu_unsupported(ptr @text.2); %v = freeze i32 poison; v_mov_b32 v0, 1
      %v = call i32 asm "v_add_f32 $0, $1, $1 clamp", "=v,v"(i32 %p) | @rocm_cpu_unsupported(ptr @text.2); v_add_f32 $0, $1, $1 clamp
      call void @llvm.memset.p1.i32(ptr addrspace(1) align 4 %p, i8 0, i32 %n, i1 false) | %cpu.0 = zext i32 %n to i64; ptr %p, i64 %cpu.0, i32 1); @llvm.memset.p0.i32(ptr %p, i8 0, i32 %n, i1 false)
      """)
    void anInstructionBecomesItsLines(String instruction, String lines) throws IOException {
        String host = translate("""
        @tile = internal addrspace(3) global i8 undef
        @dynamic = external addrspace(3) global [0 x i8]
        @"tail call" = addrspace(1) global i8 0
        define void @f() {
          INSTRUCTION
          ret void
        }
        !0 = !{}
        !1 = !{!"exec"}
        """.replace("INSTRUCTION", instruction));

        assertThat(host.substring(host.indexOf("@device.f()"))).containsSubsequence(lines.split("; ", -1));
    }

    /**
     * Each row is a kernel. R and W read and write global memory, r and w one shared variable, and x writes another. B is a
     * barrier. Parentheses hold a branch that some lanes take, and brackets a loop. A ! stands where the lanes must meet.
     */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "RRrr",
                "R!W!R",
                "W!W",
                "Rwx",
                "w!rRr!w",
                "wBr",
                "w(B)!r",
                "(w!r)!r",
                "w(!r)!r",
                "w(!rB)R",
                "[Rr]",
                "w![r]r",
                "[r]!w",
                "![W]",
                "![R!W]!R",
                "[RwBrB]!r",
                "![wB(r)]!r"
            })
    void lanesMeetOnlyWhereOneCanSeeWhatAnotherDid(String expected) throws IOException {
        StringBuilder body = new StringBuilder();
        Deque<Integer> open = new ArrayDeque<>();
        for (char letter : expected.replace("!", "").toCharArray()) {
            int at = letter == ')' || letter == ']' ? open.pop() : body.length();
            if (letter == '(' || letter == '[') {
                open.push(at);
            }
            String text = switch (letter) {
                case 'R' -> "  %v# = load i8, ptr addrspace(1) %p\n";
                case 'r' -> "  %v# = load i8, ptr addrspace(3) @one\n";
                case 'W' -> "  store i8 0, ptr addrspace(1) %p\n";
                case 'w' -> "  store i8 0, ptr addrspace(3) @one\n";
                case 'x' -> "  store i8 0, ptr addrspace(3) @other\n";
                case 'B' -> "  call void @llvm.amdgcn.s.barrier()\n";
                case '(' -> "  br i1 %c, label %then#, label %after#\nthen#:\n";
                case ')' -> "  br label %after#\nafter#:\n";
                case '[' -> "  br label %loop#\nloop#:\n";
                default -> "  br i1 %c, label %loop#, label %left#\nleft#:\n";
            };
            body.append(text.replace("#", String.valueOf(at)));
        }
        String host = translate("@one = addrspace(3) global i8 undef\n@other = addrspace(3) global i8 undef\n"
                + "define amdgpu_kernel void @k(ptr addrspace(1) %p, i1 %c) {\n" + body
                + "  ret void\n}\ndeclare void @llvm.amdgcn.s.barrier()\n");

        StringBuilder found = new StringBuilder();
        for (String line : host.substring(host.indexOf("@device.k("))
                .lines()
                .takeWhile(each -> !each.equals("}"))
                .toList()) {
            Map.of(
                            "^then\\d+:",
                            "(",
                            "^after\\d+:",
                            ")",
                            "^loop\\d+:",
                            "[",
                            "^left\\d+:",
                            "]",
                            "load i8, ptr %p",
                            "R",
                            "load i8, ptr @",
                            "r",
                            "store i8 0, ptr %p",
                            "W",
                            "store.*one",
                            "w",
                            "store.*other",
                            "x",
                            "_meet\\(",
                            "!")
                    .forEach((pattern, letter) ->
                            found.append(Pattern.compile(pattern).matcher(line).find() ? letter : ""));
            // A barrier's site is odd.
            if (line.matches(".*_meet\\(i32 \\d*[13579]\\)")) {
                found.setCharAt(found.length() - 1, 'B');
            }
        }
        assertThat(found.toString().replace("[!", "![")).isEqualTo(expected);
    }

    @Test
    void variablesGetAGapAndTheGpusLayoutAndKernelsAStarter() throws IOException {
        assertThat(translate("""
        %S = type { i8, i128 }
        @text = private unnamed_addr addrspace(4) constant [10 x i8] c" constant ", align 1
        @weights = protected addrspace(4) externally_initialized constant float 1.0, comdat, align 4
        @wide = addrspace(1) global %S { i8 1, i128 -2 }
        define amdgpu_kernel void @k(i8 signext %0, ptr addrspace(4) byref(%S) %1) #0 comdat {
          ret void
        }
        attributes #0 = { "amdgpu-flat-work-group-size"="1, 256" }
        """))
                .contains(
                        "@device.text = private constant { [10 x i8], [256 x i8] } { [10 x i8] c\" constant \", [256 x i8] zeroinitializer }, align 1\n",
                        "@device.weights = protected externally_initialized global { float, [256 x i8] } { float 1.0, [256 x i8] zeroinitializer }, align 4\n",
                        "{ i8, [2 x i64] } { i8 1, [2 x i64] [i64 -2, i64 -1] }",
                        "[{ i32, i32 } { i32 0, i32 1 }, { i32, i32 } { i32 16, i32 24 }]",
                        "ptr @start.3, i64 256, i64 0, ptr @start.3.parameters, i32 2, i32 0 }",
                        "ptr @symbols, i32 4, i32 64, i32 9, i32 5, i32 0 }");
    }

    @Test
    void anUnknownInstructionIsAnErrorSinceItMayAccessMemory() {
        assertThatThrownBy(() -> translate("define void @f(ptr %p) {\n  prefetch ptr %p\n}\n"))
                .hasMessageContainingAll("line 2", "prefetch ptr %p");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                Contract.SYMBOL + "|" + Contract.SYMBOL_SIZE,
                Contract.MODULE + "|" + Contract.MODULE_SIZE,
                Contract.INTRINSIC + "|" + Contract.INTRINSIC_SIZE,
                Contract.WINDOW + "|" + Contract.WINDOW_SIZE,
                Contract.RUNNING + "|" + Contract.RUNNING_SIZE
            })
    void eachStructureHasTheSizeThatTheRuntimeChecks(String type, long size) throws IOException {
        Path file = Files.writeString(folder.resolve("type.ll"), "%T = type " + type + "\n");

        assertThat(DataLayout.GPU.size(ModuleText.read(file, module -> module.type("%T"))))
                .isEqualTo(size);
    }

    @ParameterizedTest
    @EachLlvm
    void eachInstructionInTheTableOfAssemblyCompiles(Llvm llvm) throws IOException {
        StringBuilder calls = new StringBuilder();
        for (String line : Resources.text(AssemblyTable.class, "assembly.txt")
                .lines()
                .filter(row -> row.matches("\\w.*"))
                .toList()) {
            String mnemonic = line.split(" ", -1)[0];
            String sources =
                    ", $1".repeat(AssemblyTable.find(mnemonic).orElseThrow().sources());
            calls.append(
                    "  %" + mnemonic + " = call i64 asm \"" + mnemonic + " $0" + sources + "\", \"=v,v\"(i64 %x)\n");
        }

        assertThat(translate("define void @f(i64 %x) {\n" + calls + "  ret void\n}\n"))
                .doesNotContain("the inline assembly");
        llvm.run(folder, "clang++", "-w", "-c", "host.ll");
    }
}
