package dev.rocmbitcode.llvm.ir.text;

/** Sees each reference in a piece of text IR, and gives what to write in its place. By default nothing changes. */
public interface Renaming {
    /** How a global is referred to. */
    enum Use {
        CALL,
        ADDRESS,
        BLOCK_ADDRESS
    }

    /** A function, variable or alias, by its name as IR spells it, with the {@code @} and any quotes. */
    default String global(String spelling, Use use) {
        return spelling;
    }

    /** A name that starts with {@code %} and is not a number: a structure type, or else a value in a function. */
    default String type(String spelling) {
        return spelling;
    }

    /** A value or a block without a name, such as {@code %7}. */
    default String unnamed(String spelling) {
        return spelling;
    }

    /** A metadata node, such as {@code !7}. */
    default int node(int number) {
        return number;
    }

    /** An attribute group, such as {@code #2}. */
    default int group(int number) {
        return number;
    }
}
