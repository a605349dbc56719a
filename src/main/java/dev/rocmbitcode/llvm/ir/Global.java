package dev.rocmbitcode.llvm.ir;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A function, variable or alias in a {@link ModuleText}. Its text has three parts, of which only the middle can be
 * large. A function has its first line, its body and nothing. A variable has its words up to {@code global} or
 * {@code constant}, its type and value, and what follows them, such as its alignment.
 */
public final class Global {
    private static final Pattern KEYWORD = Pattern.compile(" (global|constant|alias|ifunc) ");

    /** A string in the value may look like this too, but then a quote follows. */
    private static final Pattern BACK = Pattern.compile("(?:, (?:(?:section|partition|code_model) \"[^\"]*+\""
            + "|\\w*sanitize\\w++|comdat(?:\\(\\$(?:\"[^\"]*+\"|[^)\"]++)\\))?|align \\d++|![^ \"]++ !\\d++)"
            + "| #\\d++)*+\\s*+$");

    private static final Pattern COMDAT =
            Pattern.compile(",? comdat(?:\\((\\$(?:\"[^\"]*+\"|[^)\"]++))\\))?(?=[ ,]|\\s*$)");

    /** How much of a variable's line is searched for its front, and for its back. */
    private static final int EDGE = 1 << 16;

    private final String spelling;
    private final String name;
    private final Kind kind;
    private final Linkage linkage;
    private final boolean hasBody;
    private final @Nullable String comdat;
    final Span front;
    final Span middle;
    final Span back;
    private final int lines;

    /** What a global is. */
    public enum Kind {
        FUNCTION,
        VARIABLE,
        CONSTANT,
        ALIAS,
        IFUNC
    }

    private Global(String frontText, String backText, Kind kind, Span front, Span middle, Span back, int lines) {
        SymbolLine line = requireNonNull(SymbolLine.parse(frontText));
        int sigil = Syntax.find(frontText, '@', 0);
        this.spelling = frontText.substring(sigil, Syntax.endOfName(frontText, sigil));
        this.name = line.name();
        this.kind = kind;
        this.linkage = line.linkage();
        this.hasBody = !line.external() && !frontText.startsWith("declare") && linkage != Linkage.EXTERN_WEAK;
        this.comdat = comdat(kind == Kind.FUNCTION ? frontText : backText, spelling);
        this.front = front;
        this.middle = middle;
        this.back = back;
        this.lines = lines;
    }

    static Global function(String firstLine, Span front, long end, int lines) {
        return new Global(firstLine, "", Kind.FUNCTION, front, new Span(front.end(), end), new Span(end, end), lines);
    }

    static Global variable(IrFile file, Span line) throws IOException {
        String start = file.text(new Span(line.start(), Math.min(line.end(), line.start() + EDGE)));
        Matcher keyword = KEYWORD.matcher(start);
        if (!keyword.find(Syntax.endOfName(start, 0))) {
            throw new IOException("it is not known what this defines: "
                    + start.lines().findFirst().orElse(""));
        }
        Span front = new Span(line.start(), line.start() + keyword.end());
        String end = file.text(new Span(Math.max(front.end(), line.end() - EDGE), line.end()));
        String backText = end.substring(startOfBack(end));
        Span back = new Span(line.end() - backText.length(), line.end());
        Kind kind = keyword.group(1).equals("global")
                ? Kind.VARIABLE
                : Kind.valueOf(keyword.group(1).toUpperCase(Locale.ROOT));
        Span middle = new Span(/* start= */ front.end(), /* end= */ back.start());
        return new Global(start.substring(0, keyword.end()), backText, kind, front, middle, back, 0);
    }

    private static int startOfBack(String text) {
        Matcher back = BACK.matcher(text);
        for (int comma = text.indexOf(','); comma >= 0; comma = text.indexOf(',', comma + 1)) {
            if (back.region(comma, text.length()).matches()) {
                return comma;
            }
        }
        return text.stripTrailing().length();
    }

    private static @Nullable String comdat(String text, String spelling) {
        int at = text.lastIndexOf(" comdat");
        Matcher comdat = at < 0 ? null : COMDAT.matcher(text).region(at, text.length());
        return comdat == null || !comdat.lookingAt()
                ? null
                : requireNonNullElse(comdat.group(1), "$" + spelling.substring(1));
    }

    /** A function's front or a variable's back, without its comdat. */
    static String withoutComdat(String text) {
        int at = Math.max(0, text.lastIndexOf(" comdat") - 1);
        return text.substring(0, at) + COMDAT.matcher(text.substring(at)).replaceFirst("");
    }

    /** A front with another linkage. A symbol that was local stays one that no other module can replace. */
    public static String relinked(String front, Linkage linkage) {
        SymbolLine line = requireNonNull(SymbolLine.parse(front));
        String between = front.substring(
                line.head().length(), front.length() - line.rest().length());
        String visibility = line.linkage().isLocal()
                ? "dso_local "
                : between.replace(line.linkage().keyword() + " ", "");
        return line.head()
                + (linkage == Linkage.EXTERNAL ? "" : linkage.keyword() + " ")
                + (linkage.isLocal() ? "" : visibility)
                + line.rest();
    }

    /** A variable's front as that of its declaration. */
    public static String declared(String front) {
        String plain = relinked(front, Linkage.EXTERNAL);
        int end = requireNonNull(SymbolLine.parse(plain)).head().length();
        return plain.substring(0, end) + "external " + plain.substring(end);
    }

    /** Its name as IR spells it, with the {@code @} and any quotes. */
    public String spelling() {
        return spelling;
    }

    public String name() {
        return name;
    }

    public Kind kind() {
        return kind;
    }

    public Linkage linkage() {
        return linkage;
    }

    /** Whether it has a body or a value, and is not just declared. */
    public boolean hasBody() {
        return hasBody;
    }

    public boolean isFunctionWithBody() {
        return hasBody && kind == Kind.FUNCTION;
    }

    /** Whether it must stay even if nothing in the module refers to it. */
    public boolean isRoot() {
        return hasBody && !linkage.isDiscardable();
    }

    /** The comdat that it is in, as IR spells it. */
    public Optional<String> comdat() {
        return Optional.ofNullable(comdat);
    }

    /** About how many instructions a function has. */
    public int lines() {
        return lines;
    }

    @Override
    public String toString() {
        return spelling;
    }
}
