package dev.rocmbitcode.build.config;

import static dev.rocmbitcode.testing.Hip.function;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.rocmbitcode.testing.Llvm;
import dev.rocmbitcode.testing.Project;
import dev.rocmbitcode.testing.Run;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Properties;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ConfigurationTest {
    private static final String BACK_ENDS = """
            <sourceSets>
              <sourceSet>
                <enabled>${USE_GDA}</enabled>
                <directory>src/main/hip/gda</directory>
                <excludes><exclude>old.hip</exclude></excludes>
                <defines><define>GDA</define></defines>
                <sourceSets>
                  <sourceSet>
                    <enabled>${GDA_MLX5}</enabled>
                    <includes><include>mlx5.hip</include></includes>
                    <includeDirectories><dir>${MLX5_HOME}/include</dir></includeDirectories>
                  </sourceSet>
                </sourceSets>
              </sourceSet>
              <sourceSet><defines><define>ALWAYS=10</define></defines></sourceSet>
              <sourceSet><enabled/><defines><define>ALWAYS=20</define></defines></sourceSet>
            </sourceSets>
            <includeDirectories><dir>${MPI_INCLUDE}</dir></includeDirectories>""";

    @TempDir
    Path temporary;

    private Project project;

    @BeforeEach
    void oneUnit() {
        project = new Project(temporary, Llvm.any()).bare().source("a.hip", function("a", 1));
    }

    @ParameterizedTest
    @CsvSource({"'', '', a, 10", "OFF, ON, a, 10", "on, '', a gda, 11", "Yes, 1, a gda mlx5, 11"})
    void sourceSetsFollowTheirSwitches(String gda, String mlx5, String exports, int value) {
        project.configure(BACK_ENDS)
                .source("a.hip", "#ifndef GDA\n#define GDA 0\n#endif\n" + function("a", "ALWAYS + GDA"))
                .source("gda/old.hip", gda.equalsIgnoreCase("on") || gda.equals("Yes") ? "#error" : "")
                .source("gda/gda.CPP", function("gda", 1))
                .source("gda/mlx5.hip", function("mlx5", 1));
        if (!gda.isEmpty()) {
            project.define("USE_GDA", gda).define("GDA_MLX5", mlx5);
        }
        if (exports.contains("mlx5")) {
            project.define("MLX5_HOME", "/opt/mlx5");
        }

        project.build();

        assertThat(String.join(" ", Llvm.any().visibleSymbols(project.library())))
                .isEqualTo(exports);
        assertThat(project.ir().body("a")).contains("ret i32 " + value);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            <keepText>maybe</keepText>                         | keepText is 'maybe'. Use true/false, ON/OFF, yes/no or 1/0
            <sourceSets><sourceSet><enabled>2</enabled></sourceSet></sourceSets> | enabled is '2'
            <defines><define>A=${unset}</define></defines>     | <defines/define> uses ${unset}, which is not set
            <exports>${unset}</exports>                        | <exports> uses ${unset}
            <defines>A=1,2</defines>                           | child element of its own
            <defines><define>A B</define></defines>            | is not a define
            <buildType>Relaese</buildType>                     | Did you mean 'Release'?
            <optimization>fast</optimization>                  | Use 0, 1, 2, 3, s or z
            <fileName>{taget}.bc</fileName>                    | Did you mean '{target}'?
            <fileName>../{name}.bc</fileName>                  | cannot name a file
            <name>../up</name>                                 | cannot name a file
            <gpuTargets>../x=gfx90a</gpuTargets>               | cannot name a file
            <gpuTargets>gxf90a</gpuTargets>                    | Did you mean 'gfx90a'?
            <gpuTargets>gfx90a:xnak-</gpuTargets>              | Did you mean 'xnack'?
            <gpuTargets>gfx90a:xnack</gpuTargets>              | write xnack+ or xnack-
            <gpuTargets>gfx90a,gfx908</gpuTargets><fileName>x.bc</fileName> | demo (gfx90a) and demo (gfx908) would both be written to x.bc
            <codeObjectVersions>3</codeObjectVersions>         | Use 4, 5, 6 or none
            <includes><include>A.hip</include></includes>      | Did you mean 'a.hip'?
            <includes><include>../*.hip</include></includes>   | leads outside its folder
            <excludes><exclude>*.hip</exclude></excludes>      | demo has no sources for gfx90a
            <publicHeaders><fileSet><outputDirectory>../..</outputDirectory></fileSet></publicHeaders> | leads outside its folder
            <compilerArguments><arg>--offload-arch=gfx908</arg></compilerArguments> | use <gpuTargets>
            <replacements><replacement><pattern>(</pattern></replacement></replacements> | is not a Java regular expression
            <replacements><replacement><pattern>a</pattern><with>$1</with></replacement></replacements> | Write $1 for a group
            <libraries><library/><library/></libraries>        | Two libraries are named 'demo'
            <replacements><replacement><pattern>(a)</pattern><with>\\1</with></replacement></replacements> | as sed does
            <compilerArguments><arg>-Wall -Wextra</arg></compilerArguments> | Put each in an <arg> of its own
            <jobs>0</jobs>                                     | a whole number from 1 up
            <timeout>30</timeout>                              | a time with its unit
            <cacheSize>lots</cacheSize>                        | a size with its unit
            <requireLlvm>[19</requireLlvm>                     | a version range
            <remoteCache>http://me:secret@localhost/</remoteCache> | Put them in a <server>
            """)
    void badInputIsRefusedWithItsCauseBeforeAnyToolRuns(String configuration, String message) {
        Run run = project.configure(configuration).attempt("build");

        assertThat(run.failure()).contains(message).doesNotContain("secret");
        assertThat(run.commands()).isEmpty();
    }

    @Test
    void aPropertyOverridesChildElementsAsItDoesForAnyPlugin() {
        Run run = project.configure("<gpuTargets><target>gfx90a</target></gpuTargets>")
                .define("rocm.gpuTargets", "gfx1030")
                .build();

        assertThat(run.warnings()).isEmpty();
        assertThat(project.results()).containsOnlyKeys("libdemo_gfx1030.bc", "manifest.json");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "<gpuTargets>gfx90a</gpuTargets>",
                "<libraries><library><gpuTargets><t>gfx90a</t></gpuTargets></library></libraries>"
            })
    void aPropertyThatThePomHidesGetsAWarningThatNamesBoth(String configuration) {
        Run run = project.configure(configuration)
                .define("rocm.gpuTargets", "gfx1030")
                .build();

        assertThat(run.warnings())
                .singleElement()
                .asString()
                .contains("-Drocm.gpuTargets=gfx1030", "<gpuTargets> to gfx90a");
        assertThat(project.results()).containsOnlyKeys("libdemo_gfx90a.bc", "manifest.json");
    }

    @Test
    void whatWouldBePassedOverInSilenceGetsAWarning() {
        Run run = project.define("rocm.gpuTarget", "gfx908")
                .define("GPU_TARGETS", "gfx908")
                .property("rocm.defines", "X")
                .property("rocm.mirror.of.ours", "x")
                .configure(
                        "<excludes><e>aa.hip</e></excludes><sourceSets><sourceSet><gpuTargets>gfx90b</gpuTargets></sourceSet></sourceSets>")
                .build();

        assertThat(run.warnings()).hasSize(5);
        assertThat(run.text())
                .contains(
                        "Did you mean 'rocm.gpuTargets'?",
                        "Write -Drocm.gpuTargets=gfx908",
                        "Use <defines>",
                        "<exclude> names aa.hip",
                        "is for gfx90b");
    }

    @Test
    void aMisspeltParameterGetsAWarning() {
        assertThat(project.configure("<export>a</export>").build().warnings())
                .singleElement()
                .asString()
                .contains("Did you mean 'exports'?");
    }

    @Test
    void targetsComeFromTheEnvironmentOrTheirAbsenceFailsOrSkips() {
        project.property("rocm.gpuTargets", " ")
                .environment("GPU_TARGETS", "gfx1030;gfx908")
                .build();
        assertThat(project.results()).containsOnlyKeys("libdemo_gfx1030.bc", "libdemo_gfx908.bc", "manifest.json");

        assumeTrue(!Files.exists(Path.of("/sys/class/kfd")), "This machine may have a GPU");
        project.environment("GPU_TARGETS", "").property("rocm.ifNoGpuTargets", "SKIP");
        assertThat(project.build().warnings()).singleElement().asString().contains("-Drocm.gpuTargets=");
        assertThat(project.results()).isEmpty();
        assertThat(project.property("rocm.ifNoGpuTargets", "").failure()).contains("-Drocm.gpuTargets=");
    }

    @ParameterizedTest
    @CsvSource({
        "'', '', '', -O3, false",
        "debug, '', '', -O1, true",
        "RelWithDebInfo, -O0 -O2, '', -O2, true",
        "Release, -O2, Z, -Oz, false"
    })
    void oneLevelDrivesTheFrontEndAndTheOptimizer(
            String type, String flags, String optimization, String level, boolean debug) {
        Run run = project.property("rocm.buildType", type)
                .property("rocm.optimization", optimization)
                .environment("CXXFLAGS", "-nogpuinc '-D__device__=__attribute__((device))' " + flags)
                .build();

        assertThat(run.commands().get(0)).contains("-disable-llvm-passes").containsPattern(" " + level + " (?!.* -O)");
        assertThat(run.commands())
                .anyMatch(command -> command.contains("-Xclang " + level + " ") && command.contains("-x ir"));
        assertThat(run.text()).contains("$CXXFLAGS adds", "optimization is " + level);
        assertThat(project.ir().text().contains("DICompileUnit")).isEqualTo(debug);
    }

    @Test
    void aLibraryInheritsWhatItDoesNotSet() {
        project.source("b.hip", function("b", "VALUE")).configure("""
                <defines><define>VALUE=7</define></defines>
                <fileName>{name}-{target}-{cov}.bc</fileName>
                <libraries>
                  <library><name>all</name></library>
                  <library><name>some</name><exports>b</exports><gpuTargets>gfx1030</gpuTargets></library>
                </libraries>""").build();

        assertThat(Llvm.any().visibleSymbols(project.output("lib/all-gfx90a-none.bc")))
                .containsExactly("a", "b");
        assertThat(Llvm.any().visibleSymbols(project.output("lib/some-gfx1030-none.bc")))
                .containsExactly("b");
    }

    @Test
    void aLibraryRefusesWhatIsNotOneOfItsParameters() {
        assertThat(project.configure("<libraries><library><defins>A</defins></library></libraries>")
                        .failure())
                .contains("<defins> is not a parameter of a <library>. Did you mean 'defines'?");
        assertThat(project.configure("<libraries><library><jobs>1</jobs></library></libraries>")
                        .failure())
                .contains("<jobs> is not a parameter of a <library>", "the plugin's own <configuration>");
        assertThat(project.configure("<libraries><library>wave</library></libraries>")
                        .failure())
                .contains("<libraries/library> holds the text 'wave'", "<library><name>");
    }

    @Test
    void headersThatAreStagedElsewhereCanBeIncludedByThatName() {
        project.configure("""
                        <publicHeaders><fileSet>
                          <directory>api</directory><outputDirectory>demo</outputDirectory>
                          <excludes><exclude>private.h</exclude></excludes>
                        </fileSet></publicHeaders>""")
                .write("api/api.h", "#define VALUE 3")
                .write("api/private.h", "")
                .source("a.hip", "#include <demo/api.h>\n" + function("a", "VALUE"))
                .build();
        assertThat(project.output("include/demo").toFile().list()).containsExactly("api.h");

        assertThat(project.write("api/api.h", "#define VALUE 4").build().warnings())
                .isEmpty();
        assertThat(project.ir().body("a")).contains("ret i32 4");
    }

    @Test
    void eachGoalDoesWhatItNeedsOfTheEarlierOnesAndNoMore() {
        assertThat(project.run("link").ran()).containsExactly("compile a.hip gfx90a", "link demo gfx90a");
        assertThat(project.results()).isEmpty();
        assertThat(project.run("rewrite").ran())
                .containsExactly("internalize demo gfx90a", "optimize demo gfx90a", "rewrite demo gfx90a");
    }

    @Test
    void theToolchainGoalPrintsWhatItFoundAndSetsProperties() {
        Llvm llvm = Llvm.V22;
        Run run = project.property("rocm.path", "")
                .environment("ROCM_HOME", llvm.root())
                .environment("CXXFLAGS", "-Wall")
                .run("toolchain");

        assertThat(run.text())
                .contains(
                        "at " + llvm.root() + " (from ROCM_HOME)",
                        llvm.bin() + "/opt  22.",
                        "gfx950",
                        "4 5 6 none",
                        "local GPUs");
        Properties properties = project.model().getProperties();
        assertThat(properties)
                .containsEntry("rocm.toolchain.path", llvm.root().toString())
                .containsEntry("rocm.toolchain.cxx", llvm.bin() + "/clang++")
                .containsEntry("rocm.toolchain.cc", llvm.bin() + "/clang")
                .containsKeys("rocm.toolchain.version", "rocm.toolchain.llvmVersion", "rocm.toolchain.cflags");
        assertThat(properties.getProperty("rocm.toolchain.cxxflags"))
                .contains("--rocm-path=" + llvm.root())
                .endsWith("-Wall");
    }

    @Test
    void textInPlaceOfElementsIsNamedWithAnExample() {
        assertThat(project.configure("<budgets><vgprs>1</vgprs></budgets>").failure("test"))
                .contains("<budgets/vgprs> holds the text '1'", "<budget><vgprs>64</vgprs></budget>");
        assertThat(project.configure("<libraries><library><publicHeaders>api</publicHeaders></library></libraries>")
                        .failure())
                .contains("<libraries/library/publicHeaders> holds the text 'api'", "<fileSet>");
    }

    @Test
    void aLastArgumentWithoutItsValueIsNamed() {
        assertThat(project.configure("<compilerArguments><arg>-mllvm</arg></compilerArguments>")
                        .failure())
                .contains("lacks its value", "-mllvm.");
    }
}
