package dev.rocmbitcode.pipeline.clang;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rocmbitcode.engine.Command;
import dev.rocmbitcode.engine.Job;
import dev.rocmbitcode.engine.ToolFailure;
import dev.rocmbitcode.pipeline.clang.driver.DeviceCompile;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Explains a compile for {@code amdgcn} that has failed for code that suits only some GPUs. Clang names the line, and this names the function. */
public final class FixedForOneGpu {
    public static final String REMEDY =
            "Ask for the wave size at run time, with __oclc_wavefrontsize64 or __builtin_amdgcn_wavefrontsize(). Put code that needs a"
                    + " feature in a static function with __attribute__((target(\"...\"))), and call that only from a function that tests __oclc_ISA_version. Or name processors in <gpuTargets>.";

    private static final Pattern ERROR = Pattern.compile("(?m)^(.+):(\\d+):\\d+: error: (.*)");
    private static final Pattern FEATURE = Pattern.compile("(?:needs|requires) target feature '?([-\\w,|]+)");
    private static final Pattern FUNCTION = Pattern.compile(
            "[|` -]*(?:Function|CXX(?:Method|Constructor|Destructor))Decl .*?> \\S+ (?:[a-z]+ )*(\\S+) '.*");
    /** A place in clang's dump of a syntax tree, which leaves out the file and the line where they are those of the last place. */
    private static final Pattern PLACE = Pattern.compile("(?:<|, |> )(?:col:\\d+|(<[a-z -]+>|[^<>,]+?):(\\d+):\\d+)");

    private record Function(String name, String file, int first, int last) {}

    private FixedForOneGpu() {}

    /** A hint for the errors of such a compile, if any of them is of this kind. */
    public static Optional<String> hint(Job job, Command compile, String diagnostics) throws IOException {
        if (!diagnostics.contains(DeviceCompile.WAVE_MACROS)
                && !FEATURE.matcher(diagnostics).find()) {
            return Optional.empty();
        }
        Path dump = job.scratch("ast.txt");
        try {
            job.run(compile.args("-w", "-Xclang", "-ast-dump"), dump);
        } catch (ToolFailure expected) {
            // Clang prints the tree in spite of the errors.
        }
        List<Function> functions = functions(dump);
        Set<String> lines = new LinkedHashSet<>();
        for (Matcher error = ERROR.matcher(diagnostics); error.find(); ) {
            String file = error.group(1);
            int line = Integer.parseInt(error.group(2));
            String subject = functions.stream()
                    .filter(function -> function.file.equals(file) && function.first <= line && line <= function.last)
                    .map(Function::name)
                    .findFirst()
                    .orElse(file + ":" + line);
            Matcher feature = FEATURE.matcher(error.group(3));
            if (feature.find()) {
                lines.add("\n  " + subject + " needs the feature " + feature.group(1));
            } else if (error.group(3).contains(DeviceCompile.WAVE_MACROS)) {
                lines.add("\n  " + subject + " fixes the wave size");
            }
        }
        return lines.isEmpty()
                ? Optional.empty()
                : Optional.of("A file for amdgcn must suit every GPU, but:" + String.join("", lines) + "\n" + REMEDY);
    }

    private static List<Function> functions(Path dump) throws IOException {
        List<Function> functions = new ArrayList<>();
        String file = "";
        int line = 0;
        try (BufferedReader in = new BufferedReader(new InputStreamReader(Files.newInputStream(dump), UTF_8))) {
            for (String text = in.readLine(); text != null; text = in.readLine()) {
                List<Integer> lines = new ArrayList<>();
                for (Matcher place = PLACE.matcher(text); place.find(); lines.add(line)) {
                    if (place.group(1) != null) {
                        file = place.group(1).equals("line") ? file : place.group(1);
                        line = Integer.parseInt(place.group(2));
                    }
                }
                Matcher function = FUNCTION.matcher(text);
                if (lines.size() > 1 && function.matches()) {
                    functions.add(new Function(function.group(1), file, lines.get(0), lines.get(1)));
                }
            }
        }
        return functions;
    }
}
