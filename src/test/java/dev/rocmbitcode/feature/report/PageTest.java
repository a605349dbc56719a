package dev.rocmbitcode.feature.report;

import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.rocmbitcode.engine.Event;
import dev.rocmbitcode.feature.test.exports.Costs;
import dev.rocmbitcode.model.bundle.Manifest;
import dev.rocmbitcode.pipeline.hsaco.Usage;
import dev.rocmbitcode.testing.Browser;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class PageTest {
    private static final String HOSTILE =
            "</td></script>\"><img src=x onerror=\"document.title='broken'\">&amp;${title}";
    private static final String HELPERS = """
            const all = selector => [...document.querySelectorAll(selector)];
            const visible = () => all('.exports tbody tr').filter(row => row.offsetHeight > 0);
            const names = () => visible().map(row => row.cells[0].firstChild.data.trim()).join();
            const count = () => document.getElementById('count').value;
            const type = text => {
              const box = document.getElementById('search');
              box.value = text;
              box.dispatchEvent(new Event('input'));
            };
            """;

    @TempDir
    Path temporary;

    private static Manifest.Bitcode bitcode(String file, String target, List<String> exports, List<String> others) {
        Map<String, String> types = exports.stream().collect(Collectors.toMap(name -> name, name -> "void ()"));
        return new Manifest.Bitcode(
                file,
                "",
                target,
                target,
                List.of(target),
                "none",
                64,
                others,
                List.of(),
                exports,
                List.of(),
                others,
                types,
                1,
                "0");
    }

    private static Findings.Code code(int bytes, String assembly) {
        return new Findings.Code(
                new Costs.Cost(new Usage("", "", false, bytes, 1, 2, 0, 0, false), "", 0, 8), assembly);
    }

    private Path page(Manifest.Entry library, Map<String, String> names, Map<String, Map<String, Findings.Code>> costs)
            throws IOException {
        String name = "compile " + library.name();
        Timeline timeline = new Timeline(List.of(
                new Timeline.Step("a", name, Event.Outcome.RAN, 5_000_000, 2_000_000, 0, List.of()),
                new Timeline.Step("b", name, Event.Outcome.CACHED, 6_000_000, 0, 1, List.of("a"))));
        Manifest manifest = new Manifest(
                1, new Manifest.BuiltWith("6", "6", "19", "clang"), List.of(), List.of(), List.of(library));
        Path page = temporary.resolve(Page.FILE_NAME);
        Set<String> functions = library.files().stream()
                .flatMap(file -> file.exports().stream())
                .collect(toSet());
        new Page(new Findings(manifest, names, functions, costs), timeline, Optional.empty()).write(page);
        return page;
    }

    @Test
    void aKeptTimelineComesBackWholeOrEmpty() {
        Timeline timeline =
                new Timeline(List.of(new Timeline.Step("a", "link", Event.Outcome.RAN, 1L << 50, 2, 3, List.of())));
        byte[] bytes = timeline.encode();
        assertThat(Timeline.decode(bytes)).isEqualTo(timeline);

        bytes[bytes.length - 1]++;
        assertThat(new TimelineChart(Timeline.decode(bytes)).html().toString()).contains("0 ran");
    }

    @Test
    void aLargeLibraryCanBeSearchedAndSorted() throws IOException {
        Map<String, Findings.Code> costs = new TreeMap<>();
        IntStream.range(0, 1600).forEach(i -> costs.put("put_" + i, code(i, "s_nop " + i)));
        List<String> exports = new ArrayList<>(costs.keySet());
        Manifest.Bitcode small = bitcode("a.bc", "gfx90a", List.copyOf(exports), List.of());
        exports.add("_ZN4team3SumEf");
        Path page = page(
                new Manifest.Entry("large", "", List.of(small, bitcode("b.bc", "gfx1030", exports, List.of()))),
                Map.of("_ZN4team3SumEf", "team::Sum(float)"),
                Map.of("b.bc", costs));

        JsonObject seen = Browser.ask(page, temporary, HELPERS + """
                const seen = { first: visible().length, firstCount: count() };
                type('put_159 9');
                seen.several = count();
                type('put_1599');
                seen.last = names();
                type('sum FLOAT');
                seen.demangled = names();
                seen.absent = visible()[0].cells[1].textContent;
                type('_ZN4team');
                seen.mangled = names();
                type('(.*');
                seen.none = names() + count();
                type('');
                const code = all('.exports button').filter(button => button.textContent === 'Code')[1];
                code.click();
                seen.largest = names().split(',').slice(0, 2).join();
                code.click();
                seen.smallest = names().split(',').slice(0, 3).join();
                document.getElementById('all').click();
                seen.all = visible().length;
                return seen;
                """);

        assertThat(seen).isEqualTo(JsonParser.parseString("""
                { first: 200, firstCount: '1,601 exports, 200 shown', several: '11 of 1,601 exports', last: 'put_1599',
                  demangled: 'team::Sum(float)', absent: 'not exported', mangled: 'team::Sum(float)',
                  none: '0 of 1,601 exports', largest: 'put_1599,put_1598', smallest: 'team::Sum(float),put_0,put_1',
                  all: 1601 }
                """));
    }

    @Test
    void namesAndPathsStayText() throws IOException {
        List<String> hostile = List.of(HOSTILE);
        Path page = page(
                new Manifest.Entry(HOSTILE, "", List.of(bitcode(HOSTILE, "gfx90a", hostile, hostile))),
                Map.of(),
                Map.of(HOSTILE, Map.of(HOSTILE, code(4, HOSTILE))));

        JsonObject seen = Browser.ask(page, temporary, HELPERS + """
                type('<img');
                document.querySelector('.assembly').click();
                const text = selector => document.querySelector(selector).textContent;
                return {
                  elements: all('img, [onerror], [src], [href]').length,
                  texts: [document.title, text('h1'), text('#matrix td'), text('#matrix td:last-child'), names(),
                    visible()[0].cells[0].title, text('#imports td'), text('.step'), all('.step')[0].title,
                    text('dialog[open] h3'), text('dialog[open] pre')],
                };
                """);

        assertThat(seen.get("elements").getAsInt()).isZero();
        assertThat(seen.getAsJsonArray("texts"))
                .hasSize(11)
                .allSatisfy(text -> assertThat(text.getAsString()).contains(HOSTILE));
    }

    @Test
    void aCacheHitShowsAtItsTimeAndThePageFollowsADarkSystem() throws IOException {
        Path page = page(
                new Manifest.Entry("demo", "", List.of(bitcode("a.bc", "gfx90a", List.of("f"), List.of()))),
                Map.of(),
                Map.of());

        JsonObject seen = Browser.ask(page, temporary, """
                const box = selector => document.querySelector(selector).getBoundingClientRect();
                const [ran, hit] = [box('.step.ran'), box('.step.cached')];
                const isDark = color => color.match(/\\d+/g).every(part => part < 64);
                const style = getComputedStyle(document.body);
                return {
                  percent: Math.round(100 * (hit.left - ran.left) / ran.width),
                  visible: hit.width > 2 && hit.top >= ran.bottom,
                  dark: isDark(style.backgroundColor) && !isDark(style.color),
                };
                """, "--blink-settings=preferredColorScheme=0");

        assertThat(seen).isEqualTo(JsonParser.parseString("{ percent: 50, visible: true, dark: true }"));
    }
}
