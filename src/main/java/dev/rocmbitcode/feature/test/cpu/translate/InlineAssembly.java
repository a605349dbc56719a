package dev.rocmbitcode.feature.test.cpu.translate;

import dev.rocmbitcode.llvm.ir.text.Instruction;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads the text and the constraints of inline assembly. */
record InlineAssembly(Instruction.Assembly assembly) {
    private static final Pattern WORD = Pattern.compile("[^\\s,(\\[]+(\\([^)]*\\)|\\[[^]]*])?");
    private static final Pattern MODIFIER =
            Pattern.compile("\\w+:.*|glc|slc|dlc|sc[01c]|nt|clamp|gds|lds|row_\\w*mirror");

    /**
     * One instruction.
     *
     * @param mnemonic without the suffix for its encoding
     * @param modifiers each with what follows its colon, if anything
     */
    record Statement(String mnemonic, List<String> operands, Map<String, String> modifiers, String text) {
        Statement withOnly(String operand) {
            return new Statement(mnemonic, List.of(operand), Map.of(), text);
        }

        NotModelled unknown() {
            return new NotModelled("the inline assembly \"" + text + '"');
        }
    }

    List<Statement> statements() {
        return assembly.text()
                .lines()
                .map(line -> line.replaceFirst("(;|//).*", "")
                        .strip()
                        .replaceAll("\\s+", " ")
                        .replace("$|", "|"))
                .filter(line -> !line.isEmpty())
                .map(InlineAssembly::statement)
                .toList();
    }

    private static Statement statement(String line) {
        List<String> words =
                WORD.matcher(line).results().map(MatchResult::group).toList();
        List<String> operands = new ArrayList<>();
        Map<String, String> modifiers = new HashMap<>();
        words.stream().skip(1).forEach(word -> {
            if (MODIFIER.matcher(word).matches()) {
                String[] parts = (word + ":").split(":", -1);
                modifiers.put(parts[0], parts[1]);
            } else {
                operands.add(word);
            }
        });
        String mnemonic = words.stream().findFirst().orElse("").toLowerCase(Locale.ROOT);
        return new Statement(mnemonic.replaceFirst("_(e32|e64|dpp|sdwa)$", ""), operands, modifiers, line);
    }

    /** The constraint of each operand. The results come first. */
    List<String> constraints() {
        return Stream.of(assembly.constraints().split(",", -1))
                .filter(constraint -> !constraint.isEmpty() && !constraint.startsWith("~"))
                .toList();
    }

    boolean clobbersMemory() {
        return assembly.constraints().contains("~{memory}");
    }
}
