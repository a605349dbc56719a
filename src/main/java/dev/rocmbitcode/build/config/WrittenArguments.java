package dev.rocmbitcode.build.config;

import dev.rocmbitcode.base.error.BuildException;
import dev.rocmbitcode.model.library.Language;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The user's compiler arguments, with the language that they were written for. */
record WrittenArguments(Language language, List<String> words) {
    private static final Pattern OF_ONE_LANGUAGE =
            Pattern.compile("--?std=.*|-cl-.*|-finclude-default-header|-fdeclare-opencl-builtins");
    private static final Pattern SEEN_IN_HEADERS = Pattern.compile("-[DUI].*|-isystem.*|-m(no-)?wavefrontsize64");
    private static final Set<String> TAKE_THE_NEXT =
            Set.of("-Xclang", "-mllvm", "-Xarch_host", "-Xarch_device", "-D", "-U", "-I", "-isystem");

    WrittenArguments {
        for (String word : words) {
            if (word.matches("-[^D\\s]\\S*\\s+-\\S.*")) {
                throw new BuildException(
                        "The compiler argument '" + word + "' is several. Put each in an <arg> of its own.");
            }
        }
    }

    /** The arguments for a source set in some language: all but another language's standard and its like. */
    WrittenArguments in(Language other) {
        if (other == language) {
            return this;
        }
        boolean related = other.isCxx() && language.isCxx();
        List<String> kept = keeping(argument -> related
                || !OF_ONE_LANGUAGE.matcher(argument.get(argument.size() - 1)).matches());
        // An option that only the first language has is then passed over without a warning.
        return new WrittenArguments(
                other,
                Stream.of(List.of("--start-no-unused-arguments"), kept, List.of("--end-no-unused-arguments"))
                        .flatMap(List::stream)
                        .toList());
    }

    /** The arguments for code in some language that includes the library's headers. */
    WrittenArguments forConsumer(Language other) {
        return other == language
                ? this
                : new WrittenArguments(
                        other,
                        keeping(argument ->
                                SEEN_IN_HEADERS.matcher(argument.get(0)).matches()));
    }

    private List<String> keeping(Predicate<List<String>> test) {
        List<String> kept = new ArrayList<>();
        for (Iterator<String> rest = words.iterator(); rest.hasNext(); ) {
            String word = rest.next();
            List<String> argument =
                    TAKE_THE_NEXT.contains(word) && rest.hasNext() ? List.of(word, rest.next()) : List.of(word);
            if (test.test(argument)) {
                kept.addAll(argument);
            }
        }
        return kept;
    }
}
