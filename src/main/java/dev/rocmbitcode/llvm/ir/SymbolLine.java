package dev.rocmbitcode.llvm.ir;

import java.util.List;
import java.util.StringJoiner;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The line that declares or defines a symbol, split around its linkage and visibility.
 *
 * @param head what comes before them: {@code "define "} or {@code "@name = "}
 * @param rest what comes after them
 */
record SymbolLine(String name, String head, Linkage linkage, boolean external, boolean hidden, String rest) {
    private static final Pattern ADDRESS_SPACE = Pattern.compile("addrspace\\(\\d+\\)\\**");
    private static final Pattern VARIABLE = Pattern.compile("((?:\\S+ )*?)(global|constant|alias|ifunc) ");
    private static final Pattern ABI_ATTRIBUTE = Pattern.compile("(byval|byref|sret)\\(.*|inreg|signext|zeroext");

    static @Nullable SymbolLine parse(String line) {
        boolean function = line.startsWith("define ") || line.startsWith("declare ");
        int sigil = function ? Syntax.find(line, '@', 0) : 0;
        if (sigil < 0 || !line.startsWith("@", sigil)) {
            return null;
        }
        int start = function ? line.indexOf(' ') + 1 : Math.min(line.length(), Syntax.endOfName(line, 0) + 3);
        Linkage linkage = Linkage.EXTERNAL;
        boolean external = false;
        boolean hidden = false;
        int end = start;
        for (int space = line.indexOf(' ', end); space > 0; space = line.indexOf(' ', end)) {
            String word = line.substring(end, space);
            if (word.equals("hidden") || word.equals("protected")) {
                hidden = true;
            } else if (word.equals("external")) {
                external = true;
            } else if (Linkage.of(word) != Linkage.EXTERNAL) {
                linkage = Linkage.of(word);
            } else if (!word.equals("dso_local")) {
                break;
            }
            end = space + 1;
        }
        return new SymbolLine(
                Syntax.nameAt(line, sigil), line.substring(0, start), linkage, external, hidden, line.substring(end));
    }

    /** The same definition with default visibility and a linkage that opt cannot discard. */
    String exported() {
        Linkage pinned = linkage.pinned();
        return head + (pinned == Linkage.EXTERNAL ? "" : pinned.keyword() + " ") + rest;
    }

    /**
     * The symbol that this line describes. {@code expand} replaces the named structures in a type with their bodies.
     */
    Symbol symbol(UnaryOperator<String> expand) {
        boolean defined = !external
                && !head.startsWith("declare")
                && linkage != Linkage.EXTERN_WEAK
                && linkage != Linkage.AVAILABLE_EXTERNALLY;
        if (!head.startsWith("@")) {
            int sigil = Syntax.find(rest, '@', 0);
            List<String> before = Syntax.split(rest.substring(0, sigil), ' ');
            Symbol.Kind kind = before.contains("amdgpu_kernel") ? Symbol.Kind.KERNEL : Symbol.Kind.FUNCTION;
            String signature = returnType(before) + " (" + parameters(Syntax.endOfName(rest, sigil)) + ")";
            return new Symbol(name, kind, linkage, defined, hidden, expand.apply(signature), 0);
        }
        Matcher variable = VARIABLE.matcher(rest);
        if (!variable.lookingAt()) {
            return new Symbol(name, Symbol.Kind.VARIABLE, linkage, defined, hidden, "", 0);
        }
        String qualifiers = variable.group(1);
        String type = leadingType(rest.substring(variable.end()));
        Matcher space = ADDRESS_SPACE.matcher(qualifiers);
        String signature = (space.find() ? space.group() + " " : "") + expand.apply(type);
        return new Symbol(
                name, variableKind(qualifiers, variable.group(2), type), linkage, defined, hidden, signature, 0);
    }

    private Symbol.Kind variableKind(String qualifiers, String keyword, String type) {
        if (keyword.equals("alias") || keyword.equals("ifunc")) {
            return Symbol.Kind.ALIAS;
        }
        if (qualifiers.contains("externally_initialized")) {
            return Symbol.Kind.HOST_VARIABLE;
        }
        if (qualifiers.contains("addrspace(3)")) {
            return external && type.startsWith("[0 x") ? Symbol.Kind.DYNAMIC_SHARED : Symbol.Kind.SHARED_VARIABLE;
        }
        return keyword.equals("constant") ? Symbol.Kind.CONSTANT : Symbol.Kind.VARIABLE;
    }

    private static String returnType(List<String> words) {
        int last = words.size() - 1;
        return ADDRESS_SPACE.matcher(words.get(last)).matches()
                ? words.get(last - 1) + " " + words.get(last)
                : words.get(last);
    }

    private String parameters(int open) {
        StringJoiner types = new StringJoiner(", ");
        for (String parameter : Syntax.split(rest.substring(open + 1, Syntax.endOfGroup(rest, open)), ',')) {
            List<String> words = Syntax.split(parameter, ' ');
            StringBuilder type = new StringBuilder(leadingType(words));
            for (String word : words) {
                if (ABI_ATTRIBUTE.matcher(word).matches()) {
                    type.append(' ').append(word);
                }
            }
            types.add(type);
        }
        return types.toString();
    }

    /** The type that a variable's type and value start with. */
    static String leadingType(String text) {
        return leadingType(Syntax.split(Syntax.split(text, ',').get(0), ' '));
    }

    private static String leadingType(List<String> words) {
        return words.size() > 1 && ADDRESS_SPACE.matcher(words.get(1)).matches()
                ? words.get(0) + " " + words.get(1)
                : words.get(0);
    }
}
