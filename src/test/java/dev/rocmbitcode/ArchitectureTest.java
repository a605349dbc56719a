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
            error
            io
            library
            ir
            split          ir
            toolchain      ir
            bundle
            engine.state
            engine.cache   engine.state
            engine         engine.state engine.cache
            clang.headers  engine engine.state
            clang.driver   clang.headers toolchain
            context        bundle engine ir toolchain
            clang          bundle clang.driver clang.headers context engine engine.state ir toolchain
            clang.pch      clang clang.headers context engine
            symbols        bundle context engine ir toolchain
            hsaco          clang clang.driver context engine ir symbols toolchain
            offload        clang context engine ir symbols toolchain
            stage          bundle clang clang.driver clang.headers clang.pch context engine engine.state hsaco ir offload split symbols toolchain
            plan           bundle clang clang.headers clang.pch context engine ir offload stage symbols toolchain
            config         clang.driver engine toolchain
            build          bundle clang.driver config context engine engine.cache plan toolchain
            cpu            clang context engine engine.state ir toolchain
            triton         clang clang.pch context engine ir plan stage symbols toolchain
            verify         bundle clang clang.driver clang.pch config context cpu engine engine.state hsaco ir offload plan stage symbols toolchain triton
            ship           bundle config context engine engine.state offload plan toolchain
            report         bundle context engine hsaco plan symbols verify
            inspect        build config context engine ir symbols toolchain
            watch          build clang clang.headers config context engine plan
            maven.session  build bundle config context engine engine.cache plan report toolchain watch
            maven.goal     build bundle config engine inspect maven.session plan report ship toolchain triton verify watch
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
                .resideInAPackage(ROOT + "stage")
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
                .resideInAnyPackage(ROOT + "maven.goal", ROOT + "verify", ROOT + "ship", ROOT + "report")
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
