package dev.rocmbitcode.pipeline.clang.headers;

import static java.util.Objects.requireNonNullElse;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Works out which headers a compile tests for with {@code __has_include} when macros are involved. Two idioms are
 * understood: a macro that is an alias of {@code __has_include}, and an operand macro whose every definition is a
 * header name.
 */
final class HasIncludeTests {
    /** The operators that test for a file. {@code __has_} catches a name that is built by token pasting. */
    static final Set<String> OPERATORS = Set.of("__has_include", "__has_include_next", "__has_embed", "__has_");

    private static final Pattern ALIAS =
            Pattern.compile("\\w+(?:\\s+(\\w+)|\\(\\s*(\\w+)\\s*\\)[\\s(]*(\\w+)\\s*\\(\\s*\\2[\\s)]+)");
    private static final Pattern AFTER_DEFINED = Pattern.compile("(?s).*\\bdefined[\\s(]*");

    private final Map<String, List<Directive>> definitions = new HashMap<>();
    private final Set<String> operators = new HashSet<>(OPERATORS);
    private final Set<Directive> aliases = new HashSet<>();
    private final Set<Include> names = new HashSet<>();
    private final Map<Path, Directive> obscure = new LinkedHashMap<>();

    /**
     * One use of an operator.
     *
     * @param operand what follows its opening parenthesis; empty if none follows
     */
    record Use(String operator, String operand) {
        @Nullable
        Include named() {
            return Include.at(operand, 0, operator.endsWith("_next"));
        }

        boolean isForEmbed() {
            return operator.equals("__has_embed");
        }
    }

    /** Takes the directives of every file that a compile has read. */
    HasIncludeTests(Map<Path, List<Directive>> files) {

        files.values().stream()
                .flatMap(List::stream)
                .filter(directive -> directive.keyword().equals("define"))
                .forEach(define -> definitions
                        .computeIfAbsent(define.subject(), name -> new ArrayList<>())
                        .add(define));
        findAliases();
        files.forEach((file, directives) -> directives.stream()
                .filter(directive -> !aliases.contains(directive))
                .forEach(directive -> uses(directive, operators).forEach(use -> resolve(use, directive, file))));
    }

    /** The uses of the given operators in a directive. Defining one, or testing it with {@code defined}, is no use. */
    static List<Use> uses(Directive directive, Set<String> operators) {
        boolean defines = directive.keyword().equals("define");
        if (!defines && !directive.isCondition()) {
            return List.of();
        }
        String text = directive.rest();
        if (!mentionsAny(text, operators)) {
            return List.of();
        }
        List<Use> uses = new ArrayList<>();
        for (int at = defines ? directive.subject().length() : 0; at < text.length(); at++) {
            String word = Directive.wordAt(text, at);
            if (operators.contains(word)
                    && !AFTER_DEFINED.matcher(text.substring(0, at)).matches()) {
                String after = text.substring(at + word.length()).stripLeading();
                uses.add(
                        new Use(word, after.startsWith("(") ? after.substring(1).stripLeading() : ""));
            }
            at += word.length();
        }
        return uses;
    }

    private static boolean mentionsAny(String text, Set<String> words) {
        for (String word : words) {
            if (text.contains(word)) {
                return true;
            }
        }
        return false;
    }

    private void findAliases() {
        for (int known = -1; known < aliases.size(); ) {
            known = aliases.size();
            definitions.values().stream().flatMap(List::stream).forEach(define -> {
                Matcher alias = ALIAS.matcher(define.rest());
                String original = mentionsAny(define.rest(), operators) && alias.matches()
                        ? requireNonNullElse(alias.group(1), alias.group(3))
                        : "";
                if (operators.contains(original) && !original.equals("__has_embed")) {
                    operators.add(define.subject());
                    aliases.add(define);
                }
            });
        }
    }

    private void resolve(Use use, Directive directive, Path file) {
        if (use.named() != null && directive.isCondition() && OPERATORS.contains(use.operator())) {
            // IncludeScan already lists a plain test such as this.
            return;
        }
        List<String> texts = use.named() != null ? List.of(use.operand()) : expansions(use, directive);
        for (String text : texts) {
            Include name = Include.at(text, 0, true);
            if (name == null || use.isForEmbed() || (!name.quoted() && holdsMacro(name))) {
                obscure.putIfAbsent(file, directive);
            } else {
                names.add(name);
            }
        }
    }

    /**
     * The definitions of the macro that is a test's whole operand. Gives one empty text, meaning unknown, for any other
     * operand, and inside a {@code #define}, where the name might be a parameter.
     */
    private List<String> expansions(Use use, Directive directive) {
        String macro = Directive.wordAt(use.operand(), 0);
        if (!directive.isCondition()
                || !use.operand().substring(macro.length()).stripLeading().startsWith(")")) {
            return List.of("");
        }
        return definitions.getOrDefault(macro, List.of()).stream()
                .map(define -> define.rest().substring(macro.length()).strip())
                .toList();
    }

    /**
     * Whether a header name contains an object-like macro. An angle-bracket name that passes through a macro is itself
     * expanded, so it may then name another file.
     */
    private boolean holdsMacro(Include name) {
        return Stream.of(name.name().split("\\W+", -1))
                .flatMap(word -> definitions.getOrDefault(word, List.of()).stream())
                .anyMatch(define -> !define.rest().startsWith(define.subject() + "("));
    }

    /** The header names that any of the files may test for. */
    Set<Include> names() {
        return names;
    }

    /** For each file with a test that could not be resolved, the first such directive. */
    Map<Path, Directive> obscure() {
        return obscure;
    }
}
