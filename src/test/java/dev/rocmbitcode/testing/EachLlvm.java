package dev.rocmbitcode.testing;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.ArgumentsProvider;
import org.junit.jupiter.params.provider.ArgumentsSource;
import org.junit.jupiter.params.support.ParameterDeclarations;

/** Gives a parameterized test each toolchain of this run. */
@Target(ElementType.METHOD)
@Retention(RetentionPolicy.RUNTIME)
@ArgumentsSource(EachLlvm.Provider.class)
public @interface EachLlvm {
    /** The oldest LLVM that the test suits. */
    int from() default 0;

    final class Provider implements ArgumentsProvider {
        @Override
        public Stream<Arguments> provideArguments(ParameterDeclarations parameters, ExtensionContext context) {
            int from = context.getRequiredTestMethod()
                    .getAnnotation(EachLlvm.class)
                    .from();
            List<Llvm> suited =
                    Llvm.each().stream().filter(llvm -> llvm.major() >= from).toList();
            LeftOut.unless(!suited.isEmpty(), "needs LLVM " + from + " or later");
            return suited.stream().map(Arguments::of);
        }
    }
}
