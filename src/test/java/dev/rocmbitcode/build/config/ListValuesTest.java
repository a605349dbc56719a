package dev.rocmbitcode.build.config;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ListValuesTest {
    /** As Maven hands text over: split at every comma. */
    private static List<String> read(String text) {
        return Values.list(List.of(text.split(",", -1)));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "f(int,float)",
                "ns::sum<int,4>",
                "operator<",
                "ns::operator <",
                "ns::operator<<",
                "operator<=(A,B)",
                "operator<=>",
                "operator>>(A,B)",
                "my_operator<int,4>",
                "operators<int,4>"
            })
    void aCppNameStaysWholeAndEndsWhereItShould(String name) {
        assertThat(read("first," + name + ",last;more")).containsExactly("first", name, "last", "more");
    }

    @Test
    void aLongListKeepsEveryNameInOrder() {
        List<String> names = IntStream.range(0, 20_000)
                .mapToObj(i -> "rocshmem::put<type" + i + ",4>(int,long)")
                .toList();

        assertThat(read(String.join(",\n", names))).isEqualTo(names);
    }
}
