package dev.rocmbitcode.feature.test.exports;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toMap;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Takes the instructions and the labels of each function from the back end's assembly. */
public final class FunctionCode {
    private static final Pattern CODE = Pattern.compile("(\\s+[^\\s.;][^;]*?|\\.LBB\\w+:)\\s*(;.*)?");

    private FunctionCode() {}

    /** The code by symbol. Code that is longer than some characters stops there, and has {@code cut} as its last line. */
    public static Map<String, String> read(Path assembly, int longest, String cut) throws IOException {
        Map<String, StringBuilder> functions = new HashMap<>();
        try (BufferedReader in = new BufferedReader(new InputStreamReader(Files.newInputStream(assembly), UTF_8))) {
            StringBuilder current = null;
            for (String line = in.readLine(); line != null; line = in.readLine()) {
                Matcher parts = AssemblyListing.FUNCTION.matcher(line);
                if (parts.matches()) {
                    current = functions.computeIfAbsent(parts.group(1), name -> new StringBuilder());
                } else if (line.startsWith(".Lfunc_end")) {
                    current = null;
                } else if (current != null && parts.usePattern(CODE).matches()) {
                    boolean fits = current.length() < longest;
                    current.append(fits ? parts.group(1) : cut).append('\n');
                    current = fits ? current : null;
                }
            }
        }
        return functions.entrySet().stream()
                .collect(toMap(Map.Entry::getKey, entry -> entry.getValue().toString()));
    }
}
