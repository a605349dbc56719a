package dev.rocmbitcode.maven.goal;

import dev.rocmbitcode.base.error.BuildException;
import dev.rocmbitcode.build.Build;
import dev.rocmbitcode.build.config.Values;
import dev.rocmbitcode.feature.ship.Component;
import dev.rocmbitcode.feature.ship.Staging;
import dev.rocmbitcode.feature.triton.Bindings;
import dev.rocmbitcode.feature.watch.Attempt;
import dev.rocmbitcode.feature.watch.ModuleWatch;
import dev.rocmbitcode.feature.watch.Watch;
import dev.rocmbitcode.feature.watch.WatchedModule;
import dev.rocmbitcode.maven.session.MavenModule;
import dev.rocmbitcode.maven.session.Reactor;
import dev.rocmbitcode.maven.session.WatchedModules;
import dev.rocmbitcode.pipeline.plan.Milestone;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.plugins.annotations.ResolutionScope;
import org.jspecify.annotations.Nullable;

/** Does what the build goal does, and does it again whenever a source, header or prebuilt file changes, until Ctrl-C. It keeps the bindings and what was staged up to date, and can run the tests. */
@Mojo(name = "watch", requiresDependencyCollection = ResolutionScope.TEST, threadSafe = true)
public final class WatchMojo extends TestingMojo {
    /** Whether each round runs the tests that its changes reach, as the test goal does. Default: false. */
    @Parameter(property = "rocm.watchTests")
    private @Nullable String watchTests;

    /** Whether each round updates the prefixes that the stage goal has filled since the last clean. Default: true. */
    @Parameter(property = "rocm.watchStaged")
    private @Nullable String watchStaged;

    private boolean testing;
    private boolean staging;

    /** Whether the attempt that is running has done all that follows the libraries. */
    private boolean complete;

    /** The build of the attempt that is running, once it is planned. */
    private Optional<Build> planned = Optional.empty();

    @Override
    void start(MavenModule module, boolean skipping) throws IOException {
        if (!skipping && !module.isFromCommandLine()) {
            throw new BuildException("The execution " + module.execution().getExecutionId() + " binds the watch goal"
                    + " to a phase, which would never end. Bind the build goal there, and run 'mvn rocm-bitcode:watch'"
                    + " from the command line.");
        }
        testing = Values.isOn("watchTests", watchTests, false);
        staging = Values.isOn("watchStaged", watchStaged, true);
        if (testing && skipsTests(module)) {
            getLog().info("Tests are skipped.");
            testing = false;
        }
        Reactor reactor = new Reactor(module);
        // The POM is the better sign that the module is there: a build that is under way makes a moved folder again.
        Path anchor = Optional.ofNullable(module.project().getFile())
                .map(File::toPath)
                .filter(Files::exists)
                .orElse(module.paths().project());
        WatchedModule own = new ModuleWatch(
                module.project().getId(),
                module.project().getArtifactId(),
                reactor.upstream(),
                module.paths().project(),
                () -> attempt(module.anew(), anchor),
                () -> succeeds(module, () -> withdraw(module)));
        List<WatchedModule> all = new WatchedModules(module).join(skipping ? Optional.empty() : Optional.of(own));
        if (!all.isEmpty()) {
            new Watch(all, reactor.poms(), module::startRound, new BuildLog(getLog())).run();
        }
    }

    /** Does some work, and logs any error in place of ending the watch. */
    private boolean succeeds(MavenModule module, Work work) {
        try {
            explaining(work);
            return true;
        } catch (MojoFailureException e) {
            if (!Watch.wasStopped()) {
                getLog().error(module.project().getArtifactId() + ": " + e.getMessage());
            }
        } catch (RuntimeException e) {
            // Files come and go during a round, as in a checkout of another branch. The next round may well succeed.
            getLog().error(module.project().getArtifactId() + ": the build broke down. Save a source to try again.", e);
        }
        return false;
    }

    private Attempt attempt(MavenModule module, Path anchor) {
        complete = true;
        boolean succeeded = succeeds(module, () -> {
            if (testing) {
                reports(module).delete();
            }
            if (!Files.exists(anchor)) {
                module.inputs().examine(anchor);
                withdraw(module);
                throw new BuildException(anchor + " is gone, so the module is not built. Put it back, or restart"
                        + " rocm-bitcode:watch where the module is now.");
            }
            runOrSkip(module);
        });
        List<Path> outputs = new ArrayList<>(new Reactor(module).finishedOutputs());
        outputs.add(output(module));
        Attempt attempt =
                new Attempt(succeeded, succeeded && complete, module.start(), module.inputs(), planned, outputs);
        planned = Optional.empty();
        return attempt;
    }

    @Override
    void run(MavenModule module, Build build) throws IOException {
        planned = Optional.of(build);
        if (module.session().getProjects().size() > 1) {
            getLog().info("Building " + module.project().getArtifactId());
        }
        reach(module, build, Milestone.FINISHED);
        // The libraries are sound whatever fails from here on, so the modules that depend on them go on.
        if (Bindings.haveBeenWritten(output(module))) {
            complete &= succeeds(module, () -> BindingsMojo.write(module, build));
        }
        Map<Boolean, List<Staging>> needsTests = stagings(module, build).stream()
                .collect(Collectors.partitioningBy(staged -> staged.components().contains(Component.TEST)));
        stage(module, build, needsTests.getOrDefault(false, List.of()));
        if (testing) {
            complete &= succeeds(module, () -> test(module, build));
        }
        stage(module, build, needsTests.getOrDefault(true, List.of()));
    }

    private void stage(MavenModule module, Build build, List<Staging> stagings) {
        for (Staging staged : stagings) {
            complete &= succeeds(module, () -> StageMojo.stage(module, build, staged));
        }
    }

    private List<Staging> stagings(MavenModule module, Build build) throws IOException {
        List<Staging> all =
                staging ? Staging.remembered(build.pipeline().context().roots()) : List.of();
        Values.text(module.session().getUserProperties().getProperty("rocm.prefix"))
                .filter(text ->
                        all.stream().noneMatch(staged -> staged.prefix().equals(PrefixMojo.resolve(module, text))))
                .ifPresent(
                        text -> module.warnOnce(
                                text
                                        + " is not kept up to date. For that, run mvn rocm-bitcode:stage rocm-bitcode:watch with this -Drocm.prefix, and leave watchStaged on."));
        return all;
    }
}
