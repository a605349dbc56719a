package dev.rocmbitcode;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.fields;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.library.dependencies.SlicesRuleDefinition;
import dev.rocmbitcode.testing.Goals;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ArchitectureTest {
    private static final JavaClasses PLUGIN = new ClassFileImporter().importPath("target/classes");

    @ParameterizedTest
    @CsvSource({
        "error, ''",
        "io, ''",
        "ir, ''",
        "library, error",
        "toolchain, error io ir",
        "engine, error io",
        "headers, engine",
        "clang, error io library toolchain headers",
        "bundle, error io library",
        "report, error io engine bundle library",
        "verify, error io library bundle",
        "pipeline, error io ir library toolchain engine headers clang bundle report verify"
    })
    void aPackageKnowsOnlyThoseBelowIt(String name, String known) {
        String[] allowed = Stream.concat(
                        Stream.of((name + " " + known).strip().split(" ", -1))
                                .map(each -> "dev.rocmbitcode." + each + ".."),
                        Stream.of(
                                "java..",
                                "javax.xml..",
                                "org.jspecify..",
                                "com.google.gson..",
                                "org.apache.commons..",
                                "org.codehaus.plexus.util.."))
                .toArray(String[]::new);
        classes()
                .that()
                .resideInAPackage("dev.rocmbitcode." + name + "..")
                .should()
                .onlyDependOnClassesThat()
                .resideInAnyPackage(allowed)
                .check(PLUGIN);
    }

    @Test
    void packagesFormNoCycle() {
        SlicesRuleDefinition.slices()
                .matching("dev.rocmbitcode.(*)..")
                .should()
                .beFreeOfCycles()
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
