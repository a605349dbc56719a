package dev.rocmbitcode.pipeline.symbols;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rocmbitcode.model.library.SymbolPattern;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class MangledNameTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            _Z5scalef             | scale                    | true  | scale(?)
            _ZL5scalef            | scale                    | true  | scale(?)
            _ZN4wave5scaleEf      | wave::scale              | true  | wave::scale(?)
            _ZNK4wave4Tile4sizeEv | wave::Tile::size         | true  | wave::Tile::size(?)
            _ZN4wave5tableE       | wave::table              | true  | wave::table
            _Z3add4Tile           | add                      | true  | add(?)
            _ZSt3absf             | std::abs                 | true  | std::abs(?)
            _ZN12_GLOBAL__N_11fEv | (anonymous namespace)::f | true  | (anonymous namespace)::f(?)
            _ZN4wave3sumIfEET_S1_ | wave::sum<               | false | _ZN4wave3sumIfEET_S1_
            _Z4nameB5cxx11v       | name[abi:                | false | _Z4nameB5cxx11v
            _ZN4wave4TileC2Ev     | wave::Tile::             | false | _ZN4wave4TileC2Ev
            _Zpl4TileS_           | operator                 | false | _Zpl4TileS_
            _ZN99wave             | wave::                   | false | _ZN99wave
            """)
    void aNameIsReadAsFarAsItIsPlain(String symbol, String start, boolean whole, String shown) {
        assertThat(MangledName.of(symbol).orElseThrow())
                .extracting(MangledName::start, MangledName::whole, MangledName::shown)
                .containsExactly(start, whole, shown);
    }

    @ParameterizedTest
    @ValueSource(strings = {"wave_sum", "_ZTV4Tile", "_ZGVZ1fvE1x", "_ZZ1fvE1x", "_Z1fv.1"})
    void aSymbolThatCannotBeExportedByACppNameHasNone(String symbol) {
        assertThat(MangledName.of(symbol)).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            _ZN4wave5scaleEf      | wave::scale        | true  | true
            _ZN4wave5scaleEf      | *::sc?le           | true  | true
            _ZN4wave5scaleEf      | wave::scale(float) | false | true
            _ZN4wave5scaleEf      | wave::sum          | false | false
            _ZN4wave3sumIfEET_S1_ | wave::*            | true  | true
            _ZN4wave3sumIfEET_S1_ | wave::sum<float>   | false | true
            _ZN4wave3sumIfEET_S1_ | tile::*            | false | false
            _ZN4wave3sumIfEET_S1_ | *::scale           | false | false
            """)
    void aPatternSelectsItSurelyOrPerhapsOrNot(String symbol, String pattern, boolean surely, boolean perhaps) {
        MangledName name = MangledName.of(symbol).orElseThrow();

        assertThat(name.surelyMatches(new SymbolPattern(pattern))).isEqualTo(surely);
        assertThat(name.mayMatch(new SymbolPattern(pattern))).isEqualTo(perhaps);
    }
}
