package dev.rocmbitcode.pipeline.clang.driver;

import dev.rocmbitcode.model.library.Language;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.regex.Pattern;

/** Keeps host-only flags, such as the hardening in a distribution's {@code $CXXFLAGS}, out of device compiles. */
public final class HostOnly {
    /** Clang's driver hands these to the GPU's compiler, which fails on them or emits what its back end rejects. */
    private static final Pattern HARDENING = Pattern.compile("-f(cf-protection|stack-protector)\\b.*"
            + "|-f(stack-clash-protection|split-stack|zero-call-used-regs=.*)|-mbranch-protection=.*");

    /** The C++ library's assertions call a host function. */
    private static final Pattern ASSERTIONS = Pattern.compile("(-Wp,)?-D_GLIBCXX_ASSERTIONS(=1)?");

    private static final Pattern PASSES_ON = Pattern.compile("-X[-\\w:+]+|-mllvm");

    private final Language language;
    private final List<String> processors;
    private final List<String> leftOut = new ArrayList<>();

    /** Takes the GPU processors that the library is built for. */
    public HostOnly(Language language, List<String> processors) {
        this.language = language;
        this.processors = processors;
    }

    /**
     * Puts {@code -Xarch_host} before each hardening flag. Such flags, and those for another of the library's GPUs, are
     * unused in a compile for one GPU, so they are also wrapped to suppress the unused-argument warning. Languages other than HIP have no host side, so there the flags are dropped.
     *
     * @param inherited whether the arguments come from the environment, and so were not chosen with a GPU in mind
     */
    public List<String> confine(List<String> arguments, boolean inherited) {
        List<String> confined = new ArrayList<>();
        for (Iterator<String> rest = arguments.iterator(); rest.hasNext(); ) {
            String word = rest.next();
            if (PASSES_ON.matcher(word).matches() && rest.hasNext()) {
                String side = word.replaceFirst("^-Xarch_([^:]*).*", "$1");
                boolean known = side.equals("host") || (language == Language.HIP && processors.contains(side));
                boolean always = side.equals("device") && language != Language.HIP;
                confined.addAll(
                        always
                                ? List.of(rest.next())
                                : known ? mayBeUnused(word, rest.next()) : List.of(word, rest.next()));
            } else if (HARDENING.matcher(word).matches()
                    || (inherited && ASSERTIONS.matcher(word).matches())) {
                leftOut.add(word);
                confined.addAll(mayBeUnused("-Xarch_host", word));
            } else {
                confined.add(word);
            }
        }
        return confined;
    }

    private List<String> mayBeUnused(String side, String argument) {
        return language != Language.HIP
                ? List.of()
                : List.of("--start-no-unused-arguments", side, argument, "--end-no-unused-arguments");
    }

    /** The flags that {@link #confine} has kept out of device compiles so far. */
    public List<String> leftOut() {
        return leftOut;
    }
}
