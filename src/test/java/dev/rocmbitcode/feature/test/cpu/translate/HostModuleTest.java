package dev.rocmbitcode.feature.test.cpu.translate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rocmbitcode.llvm.ir.DataLayout;
import dev.rocmbitcode.llvm.ir.text.ModuleText;
import dev.rocmbitcode.model.library.GpuTarget;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The translator, from device text to host text. CpuRunnerTest shows that such text computes the right values. */
class HostModuleTest {
    @TempDir
    Path folder;

    private String translate(String device) throws IOException {
        try (ModuleText module = ModuleText.open(Files.writeString(folder.resolve("device.ll"), device))) {
            HostModule.write(module, new Device(GpuTarget.parse("gfx90a"), 64, 5), folder.resolve("host.ll"));
        }
        return Files.readString(folder.resolve("host.ll"));
    }

    /** Each row has an instruction and the lines that it becomes, with a semicolon between them. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            %v = load <3 x float>, ptr addrspace(1) %p, align 16, !tbaa !0 | call void @rocm_cpu_access(i32 1, ptr %p, i64 12, i32 0); %v = load <3 x float>, ptr %p, align 16
            store volatile i8 1, ptr addrspace(3) @tile, align 1           | call void @rocm_cpu_access(i32 1, ptr @device.tile, i64 1, i32 3); store volatile i8 1, ptr @device.tile, align 1
            %v = load i32, ptr addrspace(4) %p, align 4                    | call void @rocm_cpu_access(i32 1, ptr %p, i64 4, i32 4); %v = load i32, ptr %p, align 4
            store i32 0, ptr addrspace(5) %p, align 4                      | store i32 0, ptr %p, align 4
            %v = atomicrmw add ptr %p, i64 1 syncscope("agent") monotonic  | call void @rocm_cpu_access(i32 1, ptr %p, i64 8, i32 3); %v = atomicrmw add ptr %p, i64 1 monotonic
            %v = cmpxchg weak ptr %p, i16 0, i16 1 acq_rel acquire         | call void @rocm_cpu_access(i32 1, ptr %p, i64 2, i32 3); %v = cmpxchg weak ptr %p, i16 0, i16 1 acq_rel acquire
            %v = addrspacecast ptr addrspace(3) @dynamic to ptr            | %v = bitcast ptr @rocm_cpu_dynamic_shared to ptr
            %v = fptoui <2 x double> %p to <2 x i32>                       | %v = call <2 x i32> @llvm.fptoui.sat.v2i32.v2f64(<2 x double> %p)
            %v = fptosi float %p to i64                                    | %v = fptosi float %p to i64
            %v = tail call float @llvm.fmuladd.f32(float %p) #0            | %v = call float @llvm.fma.f32(float %p)
            %v = call i32 @llvm.amdgcn.readlane(i32 poison, i32 %undef)    | call void @rocm_cpu_enter(i32 1); %v = call i32 @device.llvm.amdgcn.readlane(i32 zeroinitializer, i32 %undef); call void @rocm_cpu_leave()
            call void %p(ptr @"tail call")                                 | call void @rocm_cpu_enter(i32 1); call void %p(ptr @"device.tail call"); call void @rocm_cpu_leave()
            %v = call i64 @llvm.read_register.i64(metadata !1)             | call void @rocm_cpu_enter(i32 1); %v = call i64 @device.llvm.read_register.exec.i64(); call void @rocm_cpu_leave()
            %v = call i32 asm sideeffect "// hide", "=v,0"(i32 %p)         | %v = freeze i32 %p
            %v = call ptr asm "", "=v,0"(ptr addrspacecast (ptr addrspace(3) @tile to ptr)) | %v = freeze ptr bitcast (ptr @device.tile to ptr)
            %v = call i32 asm "v_mov_b32 $0, 1", "=v"()                    | call void @rocm_cpu_enter(i32 1); call void @rocm_cpu_unsupported(ptr @text.2); call void @rocm_cpu_leave(); %v = freeze i32 poison
            call void @llvm.memset.p1.i32(ptr addrspace(1) align 4 %p, i8 0, i32 9, i1 false) | %size.1 = zext i32 9 to i64; call void @rocm_cpu_access(i32 2, ptr %p, i64 %size.1, i32 1); call void @llvm.memset.p0.i32(ptr align 4 %p, i8 0, i32 9, i1 false)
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
                declare float @llvm.fmuladd.f32(float)
                declare i32 @llvm.amdgcn.readlane(i32, i32)
                declare i64 @llvm.read_register.i64(metadata)
                declare void @llvm.memset.p1.i32(ptr addrspace(1), i8, i32, i1)
                !0 = !{}
                !1 = !{!"exec"}
                """.replace("INSTRUCTION", instruction));

        assertThat(host).contains("@device.f() #0 {\n0:\n  " + lines.replace("; ", "\n  ") + "\n  ret void\n}\n");
    }

    @Test
    void sitesFollowTheControlFlowAndALoopWaitsAfterEachRound() throws IOException {
        assertThat(translate("""
                define void @f(ptr %0) {
                  br label %loop

                after:
                  store i8 2, ptr %0
                  ret void

                loop:
                  %i = phi i8 [ 0, %1 ], [ %next, %loop ]
                  %next = load i8, ptr %0
                  switch i8 %next, label %loop [
                    i8 0, label %after
                  ]
                }
                """)).contains("""
                after:
                  call void @rocm_cpu_access(i32 3, ptr %0, i64 1, i32 1)
                  store i8 2, ptr %0
                  ret void
                loop:
                  %i = phi i8 [ 0, %1 ], [ %next, %loop ]
                  %round.2 = phi i32 [0, %1], [2, %loop]
                  call void @rocm_cpu_round(i32 %round.2)
                  call void @rocm_cpu_access(i32 1, ptr %0, i64 1, i32 0)
                """);
    }

    @Test
    void variablesGetAGapAndKernelsAStarterAndAllAreListed() throws IOException {
        assertThat(translate("""
                %S = type { ptr addrspace(1) }
                @text = private unnamed_addr addrspace(4) constant [10 x i8] c" constant ", align 1
                @weights = protected addrspace(4) externally_initialized constant float 1.0, comdat, align 4
                define amdgpu_kernel void @k(i8 signext %0, ptr addrspace(4) byref(%S) %1) #0 comdat {
                  ret void
                }
                attributes #0 = { "amdgpu-flat-work-group-size"="1, 256" }
                """))
                .contains(
                        "%S = type { ptr }\n",
                        "@device.text = private constant { [10 x i8], [256 x i8] } { [10 x i8] c\" constant \", [256 x i8] zeroinitializer }, align 1\n",
                        "@device.weights = protected externally_initialized global { float, [256 x i8] } { float 1.0, [256 x i8] zeroinitializer }, align 4\n",
                        "define void @device.k(i8 signext %0, ptr byref(%S) %1) #0 {\n",
                        "%value1 = alloca %S, align 256\n",
                        "call void @device.k(i8 signext %value0, ptr  %value1)\n",
                        "ptr @start.2, i64 256, i64 0 }",
                        "ptr @symbols, i32 3, i32 64, i32 9, i32 5 }");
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
                Contract.INTRINSIC + "|" + Contract.INTRINSIC_SIZE
            })
    void eachStructureHasTheSizeThatTheRuntimeChecks(String type, long size) throws IOException {
        Path file = Files.writeString(folder.resolve("type.ll"), "%T = type " + type + "\n");

        assertThat(DataLayout.CPU_RUNNER.size(ModuleText.read(file, module -> module.type("%T"))))
                .isEqualTo(size);
    }
}
