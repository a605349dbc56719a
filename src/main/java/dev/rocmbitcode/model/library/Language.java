package dev.rocmbitcode.model.library;

import dev.rocmbitcode.base.error.Spelling;
import java.util.Locale;
import java.util.regex.Pattern;

/** What a source is written in. */
public enum Language {
    HIP("hip", "hip", "hip", "hip|cpp|cc|cxx|cu"),
    C("c", "c", "c", "c"),
    CXX("c++", "cpp", "c++", "cpp|cc|cxx"),
    OPENCL("opencl", "opencl", "cl", "cl");

    private final String text;
    private final String folder;
    private final String forClang;
    private final String extension;
    private final Pattern sources;

    Language(String text, String folder, String forClang, String extensions) {
        this.text = text;
        this.folder = folder;
        this.forClang = forClang;
        this.extension = extensions.replaceFirst("\\|.*", "");
        this.sources = Pattern.compile("(?i).*\\.(" + extensions + ")");
    }

    /** Reads a language's name, or another common spelling of it. */
    public static Language parse(String text) {
        return switch (text.toLowerCase(Locale.ROOT).replaceAll("[\\s_-]", "")) {
            case "cpp", "cxx" -> CXX;
            case "cl", "openclc" -> OPENCL;
            default -> Spelling.oneOf("a language", text, values());
        };
    }

    /** The default folder of a library's sources. */
    public String sourceFolder() {
        return "src/main/" + folder;
    }

    /** The default folder of test kernels. */
    public String testFolder() {
        return "src/test/" + folder;
    }

    /** The value of clang's {@code -x}. */
    public String forClang() {
        return forClang;
    }

    /** The usual extension of a source. */
    public String extension() {
        return extension;
    }

    /** Whether a file is compiled by default. */
    public boolean isSource(String name) {
        return sources.matcher(name).matches();
    }

    /** Whether it is C++, with or without HIP. */
    public boolean isCxx() {
        return this == HIP || this == CXX;
    }

    @Override
    public String toString() {
        return text;
    }
}
