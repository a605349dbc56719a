package dev.rocmbitcode.feature.test.cpu.translate;

import static java.util.stream.Collectors.joining;

import dev.rocmbitcode.base.io.Resources;
import java.util.Collection;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Stand-ins for the HIP functions that a program mentions. The linker takes one only where the runtime lacks the function. */
public final class MissingCalls {
    private static final Pattern OF_HIP = Pattern.compile("(__|_Z\\d+)?hip(rtc)?[A-Z]\\w*");

    private static final Pattern FOR_PEERS = Pattern.compile("hip\\w*(Peer|P2P)\\w*");

    /** Host code is compiled as for ThreadSanitizer. Of the calls that this adds or switches on, most need do nothing. */
    private static final Pattern OF_SANITIZER =
            Pattern.compile("__tsan_\\w+|Annotate(Happens|Benign|Ignore|RWLock|ThreadName)\\w*");

    private MissingCalls() {}

    /** Text IR, given the symbols that the program leaves undefined. */
    public static String text(Collection<String> undefined, boolean withHsa) {
        Strings strings = new Strings();
        return undefined.stream()
                        .filter(OF_HIP.asMatchPredicate().or(name -> withHsa && name.startsWith("hsa_")))
                        .map(name -> "define weak void @" + name + "() {\n  call void @rocm_cpu_unsupported("
                                + strings.operand((name.startsWith("hsa_") ? "the HSA call " : "the HIP call ") + name)
                                + ")\n  unreachable\n}\n")
                        .collect(joining())
                // Clang's registration code expects the linker to supply the GPU's binary, and a place for its handle.
                // A library's registration code runs only if the first of these names is defined.
                + Stream.concat(Stream.of("__hip_fatbin"), undefined.stream())
                        .distinct()
                        .filter(name -> name.matches("__hip_(fatbin|gpubin_handle)\\w*"))
                        .map(name -> "@" + name + " = global ptr null\n")
                        .collect(joining())
                // A program that knows of peers gets a second device.
                + "@rocm_cpu_device_count = constant i32 "
                + (undefined.stream().anyMatch(FOR_PEERS.asMatchPredicate()) ? 2 : 1) + "\n"
                + undefined.stream()
                        .filter(OF_SANITIZER.asMatchPredicate())
                        .map(name -> "define weak ptr @" + name + "() {\n  ret ptr null\n}\n")
                        .collect(joining())
                + Resources.text(MissingCalls.class, "running.ll").formatted(Contract.RUNNING, Contract.THREAD_OFFSET)
                + strings.definitions() + "declare void @rocm_cpu_unsupported(ptr)\n";
    }
}
