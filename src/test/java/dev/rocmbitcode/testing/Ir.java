package dev.rocmbitcode.testing;

import java.util.List;
import java.util.regex.Pattern;

/** Text IR, read with patterns of the tests' own. */
public record Ir(String text) {

    /** The line that defines a function or variable. */
    public String definition(String name) {
        return text.lines()
                .filter(line -> line.startsWith("@" + name + " = ")
                        || (line.startsWith("define ") && line.contains("@" + name + "(")))
                .findFirst()
                .orElseThrow(() -> new AssertionError(name + " is not defined in\n" + text));
    }

    public String body(String function) {
        int start = text.indexOf('\n', text.indexOf(definition(function)));
        return text.substring(start, text.indexOf("\n}", start));
    }

    /** The functions, other than intrinsics, that a function calls. */
    public List<String> calls(String function) {
        return Pattern.compile("call [^@\\n]*@([\\w.]+)\\(")
                .matcher(body(function))
                .results()
                .map(match -> match.group(1))
                .filter(name -> !name.startsWith("llvm."))
                .toList();
    }

    /** A function's instructions, without the numbers that depend on the rest of the module. */
    public String code(String function) {
        return body(function).replaceAll("[#!]\\d+|(?<=@\\.str)\\.\\d+", "").replaceAll(" *; preds.*", "");
    }

    public long instructions() {
        return text.lines().filter(line -> line.matches("  [^ #\\]].*")).count();
    }
}
