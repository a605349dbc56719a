package dev.rocmbitcode.pipeline.clang.driver;

import dev.rocmbitcode.base.error.BuildException;
import dev.rocmbitcode.base.io.Shell;
import java.io.IOException;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The user's compiler arguments, once clang's driver has accepted them.
 *
 * @param words the arguments, which go after the plugin's own
 * @param plan what the driver would run for them
 */
public record Arguments(List<String> words, DriverPlan plan) {
    /** Added after -Werror, so that it applies to the compiler's warnings but not to the driver's. */
    private static final List<String> ERRORS_IN_COMPILER_ONLY = List.of("-Wno-error", "-Xclang", "-Werror");

    /** Options that write a file of their own, which no cache would restore and on which compiles would race. */
    private static final Pattern WRITES_FILES = Pattern.compile(
            "--?save-temps|-dependency-(file|dot)|-MT"
                    + "|-header-include-file|-ftime-trace|-stack-usage-file|-opt-record-file|-stats-file|-split-dwarf-.*"
                    + "|-serialize-diagnostic-file|-diagnostic-log-file|-module-dependency-dir|-ftest-coverage|-coverage-notes-file");

    /**
     * Options that make the driver itself write a file. They do not show in its plan, so the arguments are searched.
     */
    private static final Pattern DRIVER_WRITES_FILES =
            Pattern.compile("-MJ.*|-gen-cdb-fragment-path|-fproc-stat-report=.*");

    /**
     * Checks the user's arguments ({@code theirs}) with the driver. Fails if the driver rejects them, or if they make
     * clang write extra files.
     *
     * @param source where the user wrote them, for messages
     */
    public static Arguments read(Driver driver, List<String> ours, List<String> theirs, String source)
            throws IOException {
        Arguments arguments = new Arguments(theirs, driver.plan(ours, theirs));
        List<String> errors = arguments.plan.errors();
        if (!errors.isEmpty() && errors.stream().allMatch(Arguments::isPromotedWarning)) {

            List<String> lenient = Stream.concat(theirs.stream(), ERRORS_IN_COMPILER_ONLY.stream())
                    .toList();
            DriverPlan plan = driver.plan(ours, lenient);
            // -Werror must not fail a build for a warning about the plugin's own arguments.
            if (plan.errors().isEmpty()
                    && driver.plan(ours, List.of()).warnings().containsAll(plan.warnings())) {
                arguments = new Arguments(lenient, plan);
            }
        }
        if (!arguments.plan.errors().isEmpty()) {
            throw new BuildException("Clang refuses the arguments from " + source + ":\n"
                    + String.join("\n", errors) + "\nCorrect them. For one that only the host's compiler should"
                    + " get, put -Xarch_host before it.");
        }
        if (arguments.plan.invocations().stream()
                .flatMap(invocation -> invocation.options().stream())
                .anyMatch(option -> option.value().equals(Driver.NEXT_ARGUMENT))) {
            throw new BuildException("The last argument from " + source + " lacks its value: " + Shell.join(theirs)
                    + ". Add the value as the next argument.");
        }
        arguments.refuseSideFiles(source);
        return arguments;
    }

    /** Whether an error is only a warning that -Werror has promoted. */
    static boolean isPromotedWarning(String error) {
        return error.contains("[-Werror");
    }

    /** Whether the driver takes more arguments from a response file or a configuration file. */
    public static boolean nameMoreArguments(List<String> words) {
        return words.stream().anyMatch(word -> word.startsWith("@") || word.startsWith("--config"));
    }

    private void refuseSideFiles(String source) {
        Stream<String> compilers = plan.invocations().stream()
                .flatMap(invocation -> invocation.named(WRITES_FILES).stream())
                .map(option -> option.name().equals("-MT") ? "-MD" : option.name());
        Stream.concat(words.stream().filter(DRIVER_WRITES_FILES.asMatchPredicate()), compilers)
                .findFirst()
                .ifPresent(option -> {
                    throw new BuildException("An argument from " + source + " makes clang write a file of its own ("
                            + option + "), which sources would overwrite for each other and a cached build would lack."
                            + " Remove it. Each source's bitcode is in obj/, and compile_commands.json has its command,"
                            + " to run by hand with any argument.");
                });
    }
}
