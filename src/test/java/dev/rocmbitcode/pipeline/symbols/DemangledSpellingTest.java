package dev.rocmbitcode.pipeline.symbols;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DemangledSpellingTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            f(A<B<C<int> > >)        | f(A<B<C<int>>>)
            bool operator< <int>(A)  | bool operator<<int>(A)
            f(float __vector(4))     | f(float vector[4])
            f(decltype(nullptr))     | f(std::nullptr_t)
            decltype (g()) f()       | decltype(g()) f()
            f(float _Complex)        | f(float complex)
            f()::{lambda(auto:1)#1}  | f()::'lambda'(auto)
            A::{unnamed type#2}      | A::'unnamed0'
            {lambda({lambda()#3})#1} | 'lambda'('lambda1'())
            """)
    void binutilsSpellingBecomesLlvmsWhichStays(String gnu, String llvm) {
        assertThat(DemangledSpelling.asLlvm(gnu)).isEqualTo(llvm);
        assertThat(DemangledSpelling.asLlvm(llvm)).isEqualTo(llvm);
    }

    @Test
    void halfFloatsPassThroughAnOldDemanglerAsDecimals() {
        assertThat(DemangledSpelling.withStandIns("_Z1fDF16_DF16b")).isEqualTo("_Z1fDdDe");
        assertThat(DemangledSpelling.withoutStandIns("to_decimal64(decimal64, decimal128)"))
                .isEqualTo("to_decimal64(_Float16, std::bfloat16_t)");
    }
}
