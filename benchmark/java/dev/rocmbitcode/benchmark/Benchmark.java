package dev.rocmbitcode.benchmark;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** Times the plugin beside CMake + Ninja and prints a Markdown table. {@code scripts/benchmark} starts it. */
final class Benchmark {
    private Benchmark() {}

    public static void main(String[] arguments) throws IOException, InterruptedException {
        Options options;
        try {
            options = Options.parse(List.of(arguments));
        } catch (IllegalArgumentException e) {
            System.err.println(e.getMessage() + "\n\n" + Options.usage());
            System.exit(2);
            return;
        }
        if (options.help()) {
            System.out.print(Options.usage());
            return;
        }
        Setup setup = new Setup(
                Path.of(property("benchmark.rocm")).toAbsolutePath(),
                Path.of(property("benchmark.directory")).toAbsolutePath(),
                property("benchmark.pluginVersion"));
        System.exit(run(setup, options, Workloads.fullSize()) ? 0 : 1);
    }

    /** Returns whether every case could be measured. A missed target is a result, not a failure. */
    static boolean run(Setup setup, Options options, Workloads workloads) throws IOException, InterruptedException {
        Folder.delete(setup.directory());
        String machine = Machine.describe(setup);
        Measurements measurements = new Measurements(setup, options, workloads);
        Table table = new Table();
        boolean measured = true;
        for (Case each : options.cases()) {
            System.err.println("== " + each.id());
            try {
                measurements.of(each).forEach(table::add);
            } catch (IOException e) {
                System.err.println(e.getMessage());
                table.add(Row.failed(each.title()));
                measured = false;
            }
        }
        System.out.println(table.markdown());
        System.out.print(machine);
        System.out.println("- Medians of interleaved runs: " + options.repeats() + " for short cases, "
                + options.coldRepeats() + " for cold builds (1 with ccache or in a small heap)."
                + " The ratio is CMake + Ninja's figure over ours.");
        return measured;
    }

    private static String property(String name) {
        String value = System.getProperty(name);
        if (value == null) {
            throw new IllegalStateException("-D" + name + " is not set. Start the benchmark with scripts/benchmark.");
        }
        return value;
    }
}
