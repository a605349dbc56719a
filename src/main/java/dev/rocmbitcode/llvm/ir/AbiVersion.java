package dev.rocmbitcode.llvm.ir;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The constant {@code __oclc_ABI_version}, through which code reads its code object version. The device libraries only
 * test whether it is below 500, so their code is the same for versions 5 and 6; other code may tell them apart.
 */
public final class AbiVersion {
    private static final String NAME = "@__oclc_ABI_version";
    private static final Pattern LOAD =
            Pattern.compile("  %(\\S+) = load i32, ptr addrspace\\(4\\) " + NAME + "[.\\d]*,.*");
    private static final Pattern COMPARISON = Pattern.compile("  %\\S+ = icmp [su](?:lt|ge) i32 %\\S+, 500(,.*)?");

    private final List<String> body = new ArrayList<>();
    private final Set<String> loaded = new HashSet<>();
    private boolean matters;

    private AbiVersion() {}

    /** Whether a module could behave differently between code object versions 5 and later. True when in doubt. */
    public static boolean mattersAbove5(Path text) throws IOException {
        AbiVersion scan = new AbiVersion();
        Lines.read(text, scan::accept);
        return scan.matters;
    }

    /** Gives every copy of the constant another version. */
    public static void set(Path source, Path target, int version) throws IOException {
        Lines.edit(
                source,
                target,
                line -> line.startsWith(NAME)
                        ? line.replaceFirst("constant i32 \\d+", "constant i32 " + version * 100)
                        : line);
    }

    private void accept(String line) {
        if (line.startsWith("}")) {
            matters |= !loaded.isEmpty() && body.stream().anyMatch(this::usesTheValue);
            body.clear();
            loaded.clear();
        } else if (line.indexOf(NAME) > 0) {
            Matcher load = LOAD.matcher(line);
            if (load.matches()) {
                loaded.add(load.group(1));
            } else {
                matters = true;
            }
        } else if (line.startsWith(" ")) {
            body.add(line);
        }
    }

    private boolean usesTheValue(String line) {
        return !Collections.disjoint(loaded, Syntax.names(line, '%'))
                && !COMPARISON.matcher(line).matches();
    }
}
