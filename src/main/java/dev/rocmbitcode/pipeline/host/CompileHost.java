package dev.rocmbitcode.pipeline.host;

import dev.rocmbitcode.base.error.BuildException;
import dev.rocmbitcode.engine.Action;
import dev.rocmbitcode.engine.Command;
import dev.rocmbitcode.engine.Input;
import dev.rocmbitcode.engine.Job;
import dev.rocmbitcode.engine.Output;
import dev.rocmbitcode.engine.Task;
import dev.rocmbitcode.engine.Unkeyed;
import dev.rocmbitcode.engine.state.DiscoveredInput;
import dev.rocmbitcode.llvm.toolchain.Toolchain;
import dev.rocmbitcode.model.library.Platform;
import dev.rocmbitcode.pipeline.clang.CompileInputs;
import dev.rocmbitcode.pipeline.clang.driver.ArgumentInputs;
import dev.rocmbitcode.pipeline.clang.driver.Arguments;
import dev.rocmbitcode.pipeline.clang.driver.Driver;
import dev.rocmbitcode.pipeline.clang.driver.DriverPlan;
import dev.rocmbitcode.pipeline.clang.headers.HeaderDependencies;
import dev.rocmbitcode.pipeline.clang.headers.SourceFiles;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/**
 * Compiles one source of a host library, for the host and for every GPU.
 *
 * @param clang the command without the user's arguments, the source and the output
 * @param arguments the user's arguments
 * @param sourceArguments the arguments that are specific to this source
 */
public record CompileHost(
        String library,
        Command clang,
        List<String> arguments,
        List<String> sourceArguments,
        List<DevicePass> passes,

        @Unkeyed("Only its folders are used, and its fingerprint is in every key")
        Toolchain toolchain,

        @Unkeyed("What is read through it is reported as discovered inputs")
        SourceFiles files,

        @Input Path source,
        @Output Path object)
        implements Task {
    /** Clang makes one pass over the source for each GPU. This command repeats one, to learn which headers it reads. */
    public record DevicePass(Platform platform, List<String> defines, Command command) {}

    public Action action() {
        return Action.of("compile " + source.getFileName() + " for the host", this)
                .is(Action.Trait.COMPILES)
                .takesAbout(3000);
    }

    /** The driver is asked here and not in planning, so that a goal that builds only bitcode does not depend on it. */
    @Override
    public void run(Job job) throws IOException {
        requireOneSetOfDefines();
        if (toolchain.companion(OffloadArchive.BUNDLER).isEmpty()) {
            throw new BuildException("The host code of " + library + " needs "
                    + toolchain.lacking(OffloadArchive.BUNDLER, OffloadArchive.BUNDLER_PACKAGE));
        }
        Driver driver = (ours, theirs) -> DriverPlan.parse(job.attempt(clang.args(Driver.question(ours, theirs))));
        Arguments accepted = Arguments.read(
                driver, List.of(), arguments, "<hostCompilerArguments>, <compilerArguments> or $CXXFLAGS");
        ArgumentInputs inputs = ArgumentInputs.of(
                accepted.plan().invocations(),
                passes.get(0).defines(),
                toolchain,
                job.roots().project());
        inputs.doubt().ifPresent(job::retryNextTime);
        if (Arguments.nameMoreArguments(accepted.words())) {
            job.retryNextTime("its arguments come from a file");
        }
        job.discovered(inputs.files().stream()
                .map(named -> new DiscoveredInput(DiscoveredInput.Kind.CONTENT, named))
                .toList());
        job.run(clang.args(accepted.words())
                .args(sourceArguments)
                .input(source)
                .args("-o")
                .output(object));

        HeaderDependencies headers = new HeaderDependencies(inputs.commandLine(), files);
        reportHeaders(job, headers, clang.args(accepted.words()).args("--cuda-host-only"));
        for (DevicePass pass : passes) {
            reportHeaders(job, headers, pass.command());
        }
    }

    private void reportHeaders(Job job, HeaderDependencies headers, Command pass) throws IOException {
        String output = job.run(CompileInputs.listing(pass, job)
                .args("-w", "-Xclang", "-Eonly")
                .input(source)
                .args("-o")
                .path("", job.scratch("nothing")));
        List<Path> read = CompileInputs.listed(job);
        headers.report(job, source, read, output);
        if (headers.makesAssemblerRead(read)) {
            job.retryNextTime("its assembly reads a file");
        }
    }

    private void requireOneSetOfDefines() {
        for (DevicePass pass : passes) {
            if (!pass.defines().equals(passes.get(0).defines())) {
                throw new BuildException(library + " has different defines for "
                        + passes.get(0).platform() + " and "
                        + pass.platform() + ", so no one host library agrees with both. Take the defines out of the"
                        + " source sets that name <gpuTargets>, or build a <library> for each.");
            }
        }
    }
}
