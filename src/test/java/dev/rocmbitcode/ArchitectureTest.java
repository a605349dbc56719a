package dev.rocmbitcode;

import static com.tngtech.archunit.base.DescribedPredicate.not;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.belongToAnyOf;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideOutsideOfPackages;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.simpleName;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.fields;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import dev.rocmbitcode.engine.Graph;
import dev.rocmbitcode.engine.Task;
import dev.rocmbitcode.llvm.ir.text.Copy;
import dev.rocmbitcode.llvm.ir.text.Fragment;
import dev.rocmbitcode.llvm.ir.text.Line;
import dev.rocmbitcode.llvm.ir.text.Source;
import dev.rocmbitcode.llvm.ir.text.Span;
import dev.rocmbitcode.testing.Goals;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class ArchitectureTest {
    private static final String ROOT = "dev.rocmbitcode.";
    private static final JavaClasses PLUGIN = new ClassFileImporter().importPath("target/classes");

    /** Lowest first. A package may use only those before it. The first part of its name is its group. */
    private static final List<String> LAYERS = List.of("""
            base.error base.io
            model.library model.bundle
            engine.state engine.cache engine
            llvm.ir llvm.ir.bitcode llvm.ir.text llvm.ir.edit llvm.split llvm.toolchain llvm.toolchain.packed
            pipeline.clang.headers pipeline.clang.driver pipeline.context pipeline.clang pipeline.clang.pch
            pipeline.symbols pipeline.hsaco pipeline.host pipeline.formats pipeline.stage pipeline.plan
            build.config build
            feature.triton
            feature.test.check feature.test.exports feature.test.kernels feature.test.cpu.translate feature.test.cpu
            feature.test.programs feature.test.coverage feature.test.budgets feature.test.api
            feature.test.consumers feature.test
            feature.ship feature.ship.toolchain feature.report feature.compare feature.inspect feature.watch
            maven.session maven.goal""".split("\\s+", -1));

    static List<String> layers() {
        return LAYERS;
    }

    @ParameterizedTest
    @MethodSource("layers")
    void aPackageKnowsOnlyThoseBelowIt(String layer) {
        knowsOnly(layer, LAYERS.subList(0, LAYERS.indexOf(layer) + 1));
    }

    /** These know less than their place in the order would allow. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            engine..                   | engine..
            llvm..                     | llvm..
            llvm.toolchain             | llvm.toolchain llvm.ir..
            pipeline.clang.headers     | pipeline.clang.headers engine..
            pipeline.clang.driver      | pipeline.clang.driver pipeline.clang.headers llvm.toolchain
            build.config               | build.config engine llvm.toolchain pipeline.clang.driver
            feature.test.cpu.translate | feature.test.cpu.translate llvm.ir..
            maven..                    | maven.. feature.. build.. pipeline.plan pipeline.context llvm.toolchain.. engine.. model..
            """)
    void somePackagesKnowLess(String layer, String known) {
        knowsOnly(layer, List.of((known + " base.. model.library").split(" ", -1)));
    }

    private static void knowsOnly(String layer, List<String> known) {
        String[] allowed = known.stream().map(name -> ROOT + name).toArray(String[]::new);
        noClasses()
                .that()
                .resideInAPackage(ROOT + layer)
                .should()
                .dependOnClassesThat(resideInAPackage(ROOT + ".").and(resideOutsideOfPackages(allowed)))
                .check(PLUGIN);
    }

    /** The report and the comparison show what the tests find, and the consumers suite tries Triton. */
    @Test
    void featuresAreIndependent() {
        slices().matching(ROOT + "feature.(*)..")
                .should()
                .notDependOnEachOther()
                .ignoreDependency(
                        resideInAPackage("..report"),
                        resideInAnyPackage("..test", "..test.exports", "..test.coverage", "..test.check"))
                .ignoreDependency(resideInAPackage("..compare"), resideInAnyPackage("..test.exports", "..test.api"))
                .ignoreDependency(resideInAPackage("..test.consumers"), resideInAPackage("..triton"))
                .check(PLUGIN);
    }

    @Test
    void everyPackageIsALayerAndIsDescribed() throws IOException {
        assertThat(PLUGIN.stream().map(type -> type.getPackageName().substring(ROOT.length())))
                .hasSameElementsAs(LAYERS);
        assertThat(Files.readString(Path.of("docs/architecture.md")))
                .contains(LAYERS.stream().map(name -> "`" + name + "`").toList());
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
                .haveNameNotMatching(".*(package-info|PublicHeaders)")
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
                        ROOT + "maven.goal", ROOT + "feature.test..", ROOT + "feature.ship", ROOT + "feature.report")
                .should()
                .dependOnClassesThat()
                .areAssignableTo(Graph.class)
                .check(PLUGIN);
    }

    /** Outside the IR packages, a module's text comes only as a Fragment, which is edited by its tokens. */
    @Test
    void onlyTheIrPackagesSearchTheTextOfIr() {
        noClasses()
                .that()
                .resideOutsideOfPackage(ROOT + "llvm.ir..")
                .should()
                .dependOnClassesThat(belongToAnyOf(Source.class, Span.class, Copy.class, Line.class))
                .check(PLUGIN);

        Pattern searches = Pattern.compile(
                "java\\.util\\.regex\\..*|java\\.lang\\.String\\.(matches|replace\\w*|split|\\w*[iI]ndexOf|substring|contains|lines)\\(.*");
        assertThat(PLUGIN)
                .filteredOn(type -> !type.getPackageName().startsWith(ROOT + "llvm.ir"))
                .filteredOn(type -> type.getMethodCallsFromSelf().stream()
                        .anyMatch(call -> call.getTargetOwner().isEquivalentTo(Fragment.class)
                                || call.getTarget().getRawReturnType().isEquivalentTo(Fragment.class)))
                .hasSizeGreaterThan(3)
                .allSatisfy(type -> assertThat(type.getAccessesFromSelf())
                        .noneMatch(call ->
                                searches.matcher(call.getTarget().getFullName()).matches()));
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
