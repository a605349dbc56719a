package dev.rocmbitcode.llvm.ir.text;

import static java.util.stream.Collectors.joining;

import dev.rocmbitcode.llvm.ir.Linkage;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.codehaus.plexus.util.StringUtils;

/**
 * All of a global's text but its body or value.
 *
 * @param front a function's text up to the end of its parameters; a variable's up to its type
 * @param back the clauses after a function's parameters or a variable's value, with the rest of the line
 * @param clauses those of the front and of the back
 * @param type a function's result, or the type of a variable's value
 * @param parameters a function's, without {@code ...}
 */
public record Header(
        Global global, Fragment front, Fragment back, List<Clause> clauses, Operand type, List<Operand> parameters) {
    private static final Set<String> VISIBILITY = Set.of("dso_local", "hidden", "protected");

    public Optional<Clause> clause(String name) {
        return Clause.find(clauses, name);
    }

    /** Without some clauses, such as {@code comdat} or {@code !dbg}. */
    public Header without(String... names) {
        return without(Set.of(names)::contains);
    }

    private Header without(Predicate<String> names) {
        List<Clause> kept = new ArrayList<>(clauses);
        return kept.removeIf(clause -> names.test(clause.name()))
                ? new Header(global, front.without(names), back.without(names), kept, type, parameters)
                : this;
    }

    /** A definition with another linkage. A symbol that was local stays one that no other module can replace. */
    public Header linked(Linkage linkage) {
        if (linkage == global.linkage()) {
            return this;
        }
        return linkage.isLocal()
                ? exported(linkage)
                : relinked(linkage, global.linkage().isLocal() ? "dso_local " : "");
    }

    /** A definition with another linkage, and with default visibility. */
    public Header exported(Linkage linkage) {
        return without(VISIBILITY::contains).relinked(linkage, "");
    }

    /** A definition with some linkage and, if one is given, another visibility. */
    public Header marked(Linkage linkage, Optional<String> visibility) {
        return visibility
                .map(word -> without(VISIBILITY::contains).relinked(linkage, word.equals("default") ? "" : word + " "))
                .orElseGet(() -> linked(linkage));
    }

    private Header relinked(Linkage linkage, String visibility) {
        return without(global.linkage().keyword())
                .prefixed((linkage == Linkage.EXTERNAL ? "" : linkage.keyword() + " ") + visibility);
    }

    private Header prefixed(String words) {
        int at = global.symbol().isFunction() ? "define ".length() : (global.spelling() + " = ").length();
        Fragment longer = new Fragment(
                front.text().substring(0, at) + words + front.text().substring(at));
        List<Clause> more = new ArrayList<>();
        for (String word : StringUtils.split(words)) {
            more.add(new Clause(word, "", null, new Fragment(word)));
        }
        more.addAll(clauses);
        return new Header(global, longer, back, more, type, parameters);
    }

    /** The same text as the header of another global. */
    Header of(Global other) {
        return new Header(other, front, back, clauses, type, parameters);
    }

    Header withFront(String text) {
        return new Header(global, new Fragment(text), back, clauses, type, parameters);
    }

    /** The line that declares a variable which this header defines. */
    public Fragment declaration() {
        Header plain = linked(Linkage.EXTERNAL).prefixed("external ");
        return new Fragment(plain.front.text()
                + type.typeText()
                + clauses.stream()
                        .filter(clause ->
                                clause.name().equals("section") || clause.name().equals("align"))
                        .map(clause -> ", " + clause.text())
                        .collect(joining("", "", "\n")));
    }
}
