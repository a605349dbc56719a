package dev.rocmbitcode;

import static com.tngtech.archunit.base.DescribedPredicate.not;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideOutsideOfPackages;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.simpleName;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.fields;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import dev.rocmbitcode.engine.Graph;
import dev.rocmbitcode.engine.Task;
import dev.rocmbitcode.testing.Goals;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class ArchitectureTest {
    private static final String ROOT = "dev.rocmbitcode.";
    private static final JavaClasses PLUGIN = new ClassFileImporter().importPath("target/classes");

    /** Lowest first. Each may use the first three, and otherwise only those that are listed for it. */
    private static final String LAYERS = """
            base.error
            base.io
            model.library
            llvm.ir
            llvm.split          llvm.ir
            llvm.toolchain      llvm.ir
            model.bundle
            engine.state
            engine.cache   engine.state
            engine         engine.state engine.cache
            pipeline.clang.headers  engine engine.state
            pipeline.clang.driver   pipeline.clang.headers llvm.toolchain
            pipeline.context        model.bundle engine llvm.ir llvm.toolchain
            pipeline.clang          model.bundle pipeline.clang.driver pipeline.clang.headers pipeline.context engine engine.state llvm.ir llvm.toolchain
            pipeline.clang.pch      pipeline.clang pipeline.clang.headers pipeline.context engine
            pipeline.symbols        model.bundle pipeline.context engine llvm.ir llvm.toolchain
            pipeline.hsaco          pipeline.clang pipeline.clang.driver pipeline.context engine llvm.ir pipeline.symbols llvm.toolchain
            pipeline.host        pipeline.clang pipeline.context engine llvm.ir pipeline.symbols llvm.toolchain
            pipeline.stage          model.bundle pipeline.clang pipeline.clang.driver pipeline.clang.headers pipeline.clang.pch pipeline.context engine engine.state pipeline.hsaco llvm.ir pipeline.host llvm.split pipeline.symbols llvm.toolchain
            pipeline.plan           model.bundle pipeline.clang pipeline.clang.headers pipeline.clang.pch pipeline.context engine llvm.ir pipeline.host pipeline.stage pipeline.symbols llvm.toolchain
            build.config         pipeline.clang.driver engine llvm.toolchain
            build          model.bundle pipeline.clang.driver build.config pipeline.context engine engine.cache pipeline.plan llvm.toolchain
            feature.test.cpu            pipeline.clang pipeline.context engine engine.state llvm.ir llvm.toolchain
            feature.triton         pipeline.clang pipeline.clang.pch pipeline.context engine llvm.ir pipeline.plan pipeline.stage pipeline.symbols llvm.toolchain
            feature.test         model.bundle pipeline.clang pipeline.clang.driver pipeline.clang.pch build.config pipeline.context feature.test.cpu engine engine.state pipeline.hsaco llvm.ir pipeline.host pipeline.plan pipeline.stage pipeline.symbols llvm.toolchain feature.triton
            feature.ship           model.bundle build.config pipeline.context engine engine.state pipeline.host pipeline.plan llvm.toolchain
            feature.report         model.bundle pipeline.context engine pipeline.hsaco pipeline.plan pipeline.symbols feature.test
            feature.inspect        build build.config pipeline.context engine llvm.ir pipeline.symbols llvm.toolchain
            feature.watch          build pipeline.clang pipeline.clang.headers build.config pipeline.context engine pipeline.plan
            maven.session  build model.bundle build.config pipeline.context engine engine.cache pipeline.plan feature.report llvm.toolchain feature.watch
            maven.goal     build model.bundle build.config engine feature.inspect maven.session pipeline.plan feature.report feature.ship llvm.toolchain feature.triton feature.test feature.watch
            """;

    static List<String> layers() {
        return LAYERS.lines().toList();
    }

    private static List<String> packages() {
        return LAYERS.lines().map(line -> line.split(" +", -1)[0]).toList();
    }

    @ParameterizedTest
    @MethodSource("layers")
    void aPackageKnowsOnlyThoseBelowIt(String layer) {
        List<String> listed = List.of(layer.split(" +", -1));
        List<String> below = packages().subList(0, packages().indexOf(listed.get(0)) + 1);
        assertThat(below).containsAll(listed);
        String[] allowed = Stream.concat(listed.stream(), below.stream().limit(3))
                .map(name -> ROOT + name)
                .toArray(String[]::new);

        noClasses()
                .that()
                .resideInAPackage(ROOT + listed.get(0))
                .should()
                .dependOnClassesThat(resideInAPackage(ROOT + ".").and(resideOutsideOfPackages(allowed)))
                .check(PLUGIN);
    }

    @Test
    void everyPackageIsALayerAndIsDescribed() throws IOException {
        assertThat(PLUGIN.stream().map(type -> type.getPackageName().substring(ROOT.length())))
                .hasSameElementsAs(packages());
        assertThat(Files.readString(Path.of("docs/architecture.md")))
                .contains(packages().stream().map(name -> "`" + name + "`").toList());
    }

    /** Maven's order of versions is a plain value class, which needs no running Maven. */
    @Test
    void onlyTheMavenPackagesKnowMaven() {
        noClasses()
                .that()
                .resideOutsideOfPackage(ROOT + "maven..")
                .should()
                .dependOnClassesThat(resideInAnyPackage(
                                "org.apache.maven..",
                                "org.eclipse.aether..",
                                "org.codehaus.plexus.co*..",
                                "javax.inject..")
                        .and(not(simpleName("ComparableVersion"))))
                .check(PLUGIN);
    }

    @Test
    void everyTaskIsARecordAndTheStagePackageHoldsTheStagesAlone() {
        classes().that().implement(Task.class).should().beRecords().check(PLUGIN);
        classes()
                .that()
                .resideInAPackage(ROOT + "pipeline.stage")
                .and()
                .areTopLevelClasses()
                .and()
                .haveNameNotMatching(".*(package-info|StageHeaders)")
                .should()
                .implement(Task.class)
                .check(PLUGIN);
    }

    /** The inspect goal builds no library, and so has a graph of its own. */
    @Test
    void goalsReachTheGraphThroughAnExtensionOnly() {
        noClasses()
                .that()
                .resideInAnyPackage(
                        ROOT + "maven.goal", ROOT + "feature.test", ROOT + "feature.ship", ROOT + "feature.report")
                .should()
                .dependOnClassesThat()
                .areAssignableTo(Graph.class)
                .check(PLUGIN);
    }

    @Test
    void oneClassStartsProcesses() {
        noClasses()
                .that()
                .doNotHaveSimpleName("Processes")
                .should()
                .dependOnClassesThat()
                .areAssignableTo(ProcessBuilder.class)
                .check(PLUGIN);
    }

    @Test
    void thereIsNoStaticState() {
        fields().that().areStatic().should().beFinal().check(PLUGIN);
    }

    @Test
    void everyGoalIsThreadSafe() {
        assertThat(Goals.descriptor().getMojos()).isNotEmpty().allMatch(goal -> goal.isThreadSafe());
    }
}
