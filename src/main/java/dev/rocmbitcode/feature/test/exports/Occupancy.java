package dev.rocmbitcode.feature.test.exports;

import static java.util.Objects.requireNonNullElse;

import dev.rocmbitcode.engine.Command;
import dev.rocmbitcode.engine.Job;
import dev.rocmbitcode.model.library.GpuTarget;
import dev.rocmbitcode.pipeline.hsaco.Usage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/**
 * How many waves fit on a SIMD, given the registers that each takes. The back end says that only of kernels, so it is asked about empty
 * kernels that claim more and more registers.
 */
final class Occupancy {
    private static final String PROBE = """
            define amdgpu_kernel void @%s() "amdgpu-flat-work-group-size"="1,64" {
              call void asm sideeffect "", "%s"()
              ret void
            }
            """;

    /** Every GPU hands out vector registers in multiples of this. */
    private static final int STEP = 4;

    /** Registers beyond these are accumulation registers. */
    private static final int PLAIN_VGPRS = 256;

    private final NavigableMap<Integer, Long> byVgprs = new TreeMap<>();
    private final NavigableMap<Integer, Long> bySgprs = new TreeMap<>();

    Occupancy(Job job, Command backend, GpuTarget target, int mostVgprs) throws IOException {
        Map<String, String> claims = new TreeMap<>();
        for (int count = STEP; count < Math.max(PLAIN_VGPRS, mostVgprs) + STEP; count += STEP) {
            claims.put(
                    "v" + count,
                    count <= PLAIN_VGPRS ? "~{v" + (count - 1) + "}" : "~{v255},~{a" + (count - PLAIN_VGPRS - 1) + "}");
        }
        // Fewer scalar registers than these limit no GPU, and some GPUs have no more.
        for (int last = 60; last < 100; last++) {
            claims.put("s" + last, "~{vcc},~{s" + last + "}");
        }
        Path probes = Files.write(
                job.scratch("probes.ll"),
                claims.entrySet().stream()
                        .map(claim -> PROBE.formatted("probe_" + claim.getKey(), claim.getValue()))
                        .toList());
        Path assembly = job.scratch("probes.s");
        job.run(backend.args("-Xclang", "-disable-llvm-passes", "-S", "-fverbose-asm")
                .input(probes)
                .args("-o")
                .output(assembly));
        AssemblyListing listing = AssemblyListing.read(assembly, target, List.of());
        for (String claim : claims.keySet()) {
            long waves = listing.occupancy("probe_" + claim);
            Usage probe = listing.usage("probe_" + claim, claim).orElseThrow();
            if (claim.startsWith("v")) {
                byVgprs.put(probe.vgprs(), waves);
            } else {
                bySgprs.put(probe.sgprs(), waves);
            }
        }
    }

    /** The most waves that the registers allow, or {@link Usage#UNKNOWN}. */
    long of(Usage usage) {
        return usage.vgprs() == Usage.UNKNOWN || usage.sgprs() == Usage.UNKNOWN
                ? Usage.UNKNOWN
                : Math.min(waves(byVgprs, usage.vgprs()), waves(bySgprs, usage.sgprs()));
    }

    private static long waves(NavigableMap<Integer, Long> probes, int registers) {
        return requireNonNullElse(probes.ceilingEntry(registers), probes.lastEntry())
                .getValue();
    }
}
