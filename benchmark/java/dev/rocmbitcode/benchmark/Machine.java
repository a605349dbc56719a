package dev.rocmbitcode.benchmark;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;

/** Describes the hardware and the tools that the figures belong to. */
final class Machine {
    private Machine() {}

    static String describe(Setup setup) throws IOException, InterruptedException {
        List<String> tools = List.of(
                version(setup, setup.llvmTool("clang++")),
                version(setup, "mvn"),
                "Java " + Runtime.version(),
                version(setup, "cmake"),
                "Ninja " + version(setup, "ninja"),
                version(setup, "ccache"));
        return String.format(
                Locale.ROOT,
                "- %d cores (%s), %s, load average %.2f at the start%n- %s%n",
                Runtime.getRuntime().availableProcessors(),
                processor(),
                System.getProperty("os.name"),
                ManagementFactory.getOperatingSystemMXBean().getSystemLoadAverage(),
                String.join(", ", tools));
    }

    private static String processor() throws IOException {
        Path info = Path.of("/proc/cpuinfo");
        List<String> lines = Files.exists(info) ? Files.readAllLines(info, UTF_8) : List.of();
        return lines.stream()
                .filter(line -> line.startsWith("model name"))
                .map(line -> line.substring(line.indexOf(':') + 1).strip())
                .findFirst()
                .orElse(System.getProperty("os.arch"));
    }

    private static String version(Setup setup, String tool) throws IOException, InterruptedException {
        // Some Maven versions print colour codes even in batch mode.
        return Command.in(setup.directory(), tool, "--version")
                .output()
                .replaceAll("\\e\\[[0-9;]*m", "")
                .lines()
                .findFirst()
                .orElse(tool);
    }
}
