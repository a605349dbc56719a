package dev.rocmbitcode.feature.test.cpu;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rocmbitcode.feature.test.cpu.translate.Device;
import dev.rocmbitcode.feature.test.cpu.translate.HostModule;
import dev.rocmbitcode.llvm.ir.text.ModuleText;
import dev.rocmbitcode.model.library.GpuTarget;
import dev.rocmbitcode.testing.Llvm;
import dev.rocmbitcode.testing.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Lanes that meet only where they must compute what lanes in step do. {@code -Dlockstep.seed} gives other kernels. */
class LockstepTest {
    private static final int COUNT = 150;

    @Test
    void randomKernelsGiveTheValuesOfAWaveInStep(@TempDir Path folder) throws IOException {
        Llvm llvm = Llvm.any();
        int first = Integer.getInteger("lockstep.seed", 0);
        List<RandomKernel> kernels = IntStream.range(first, first + COUNT)
                .mapToObj(RandomKernel::new)
                .toList();
        Path device = Files.writeString(
                folder.resolve("device.ll"),
                """
                @one = internal addrspace(3) global [8 x i32] undef
                @other = internal addrspace(3) global [8 x i32] undef
                declare i32 @llvm.amdgcn.workitem.id.x()
                declare i32 @llvm.amdgcn.ballot.i32(i1)
                """ + kernels.stream().map(RandomKernel::text).collect(joining()));
        try (ModuleText module = ModuleText.open(device)) {
            HostModule.write(module, new Device(GpuTarget.parse("gfx1030"), 32, 5, true), folder.resolve("host.ll"));
        }
        CompileRuntime.unpack(folder);
        Files.writeString(folder.resolve("main.cpp"), """
                #include "runtime.cpp"
                extern "C" const int rocm_cpu_device_count = 1;
                Running rocm_cpu::rocm_cpu_running;
                int main() {
                  int* values;
                  void* arguments[] = {&values};
                  hipMallocManaged(&values, 32);
                  for (unsigned i = 0; i < rocm_cpu_module.symbol_count; i++) {
                    const Symbol* symbol = &rocm_cpu_module.symbols[i];
                    if (symbol->kind != contract::kernel_symbol) continue;
                    __hipRegisterFunction(nullptr, symbol, symbol->name);
                    hipLaunchKernel(symbol, 1, 8, arguments, 0, nullptr);
                    for (int lane = 0; lane < 8; lane++) std::printf("%d ", values[lane]);
                    std::puts("");
                  }
                  hipFree(values);
                }
                """);

        llvm.run(
                folder,
                "clang++",
                "-std=c++17",
                "-w",
                "-no-pie",
                "-fno-pic",
                "-pthread",
                "-D__HIP_PLATFORM_AMD__",
                llvm == Llvm.V15 ? "-I." : "-isystem" + llvm.root().resolve("include"),
                "main.cpp",
                "host.ll",
                "-o",
                "kernels");

        assertThat(Programs.run(folder, folder.resolve("kernels")).lines())
                .containsExactlyElementsOf(
                        kernels.stream().map(RandomKernel::result).toList());
    }
}
