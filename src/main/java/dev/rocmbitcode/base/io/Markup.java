package dev.rocmbitcode.base.io;

import java.util.Locale;
import org.apache.commons.text.translate.EntityArrays;
import org.apache.commons.text.translate.LookupTranslator;

/** An element of HTML or XML. Text can enter it only escaped, so that no symbol or path is ever taken for markup. */
public final class Markup {
    /** Enough for a file in UTF-8 whose attributes are in double quotes. */
    private static final LookupTranslator ESCAPE = new LookupTranslator(EntityArrays.BASIC_ESCAPE);

    private final String tag;
    private final StringBuilder attributes = new StringBuilder();
    private final StringBuilder content = new StringBuilder();

    private Markup(String tag) {
        this.tag = tag;
    }

    public static Markup of(String tag) {
        return new Markup(tag);
    }

    public static Markup of(String tag, String style) {
        return of(tag).with("class", style);
    }

    public Markup with(String attribute, Object value) {
        attributes
                .append(' ')
                .append(attribute)
                .append("=\"")
                .append(escape(value))
                .append('"');
        return this;
    }

    public Markup text(Object text) {
        content.append(escape(text));
        return this;
    }

    public Markup add(Markup child) {
        content.append(child);
        return this;
    }

    public static String escape(Object text) {
        return ESCAPE.translate(text.toString());
    }

    /** A number with thousands separators, the same in every locale. */
    public static String number(long value) {
        return String.format(Locale.ROOT, "%,d", value);
    }

    @Override
    public String toString() {
        return "<" + tag + attributes + ">" + content + "</" + tag + ">";
    }
}
