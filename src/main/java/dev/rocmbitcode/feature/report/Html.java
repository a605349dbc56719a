package dev.rocmbitcode.feature.report;

import java.util.Locale;
import org.apache.commons.text.translate.EntityArrays;
import org.apache.commons.text.translate.LookupTranslator;

/** A piece of a page. Text can enter it only escaped, so that no symbol or path is ever taken for markup. */
final class Html {
    /** Enough for a page in UTF-8 whose attributes are in double quotes. */
    private static final LookupTranslator ESCAPE = new LookupTranslator(EntityArrays.BASIC_ESCAPE);

    private final String tag;
    private final StringBuilder attributes = new StringBuilder();
    private final StringBuilder content = new StringBuilder();

    private Html(String tag) {
        this.tag = tag;
    }

    static Html of(String tag) {
        return new Html(tag);
    }

    static Html of(String tag, String style) {
        return of(tag).with("class", style);
    }

    Html with(String attribute, Object value) {
        attributes
                .append(' ')
                .append(attribute)
                .append("=\"")
                .append(escape(value))
                .append('"');
        return this;
    }

    Html text(Object text) {
        content.append(escape(text));
        return this;
    }

    Html add(Html child) {
        content.append(child);
        return this;
    }

    static String escape(Object text) {
        return ESCAPE.translate(text.toString());
    }

    /** A number with thousands separators, the same in every locale. */
    static String number(long value) {
        return String.format(Locale.ROOT, "%,d", value);
    }

    @Override
    public String toString() {
        return "<" + tag + attributes + ">" + content + "</" + tag + ">";
    }
}
