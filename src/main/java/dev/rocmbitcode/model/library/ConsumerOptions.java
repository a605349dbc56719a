package dev.rocmbitcode.model.library;

/** Gives the options for code that calls a library, such as a test, in a language or for a GPU that the library lacks. */
public interface ConsumerOptions {
    CompileOptions of(Language language, Platform platform);
}
