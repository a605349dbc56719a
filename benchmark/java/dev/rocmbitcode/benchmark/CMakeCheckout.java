package dev.rocmbitcode.benchmark;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;

/** A workload that CMake and Ninja build, with or without ccache. */
record CMakeCheckout(Setup setup, Workload workload, Path project, Optional<Ccache> ccache) implements Checkout {
    static CMakeCheckout create(Setup setup, Workload workload, Path project, Optional<Ccache> ccache)
            throws IOException {
        workload.writeTo(project);
        Template lists = Template.load(workload.recipe().cmakeTemplate())
                .with("NAME", workload.name())
                .with("TARGETS", String.join(" ", workload.targets()))
                .with("VERSIONS", String.join(" ", workload.versions()))
                .with("COMPILE_FLAGS", workload.recipe().compileFlags())
                .with("OPT_FLAGS", workload.recipe().optFlags());
        Files.writeString(project.resolve("CMakeLists.txt"), lists.text(), UTF_8);
        return new CMakeCheckout(setup, workload, project, ccache);
    }

    @Override
    public Path libraries() {
        return project.resolve("build/lib");
    }

    @Override
    public Path stepLog() {
        return project.resolve("build/.ninja_log");
    }

    @Override
    public double build() throws IOException, InterruptedException {
        boolean fromScratch = !Files.exists(project.resolve("build/build.ninja"));
        if (!fromScratch) {
            return ninja();
        }
        if (ccache.isEmpty()) {
            return configure() + ninja();
        }
        boolean warm = ccache.get().exists();
        ccache.get().resetCounters();
        double seconds = configure() + ninja();
        // A command that ccache cannot handle is run without a word, which would void the column.
        ccache.get().require(warm ? Ccache.HITS : Ccache.MISSES, workload.compiles());
        return seconds;
    }

    @Override
    public void clean() throws IOException {
        Folder.delete(project.resolve("build"));
    }

    @Override
    public void emptyCache() throws IOException {
        if (ccache.isPresent()) {
            Folder.delete(ccache.get().directory());
        }
    }

    @Override
    public CMakeCheckout another(Path other) throws IOException {
        return create(setup, workload, other, ccache);
    }

    private double configure() throws IOException, InterruptedException {
        String launcher = ccache.isPresent() ? "ccache" : "";
        return Command.in(
                        project, "cmake", "-GNinja", "-Bbuild", "-DROCM_PATH=" + setup.rocm(), "-DLAUNCHER=" + launcher)
                .seconds();
    }

    private double ninja() throws IOException, InterruptedException {
        return Command.in(project, "ninja", "-C", "build")
                .with(ccache.map(cache -> cache.environment(project)).orElse(Map.of()))
                .seconds();
    }
}
