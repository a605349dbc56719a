package dev.rocmbitcode.feature.test;

import dev.rocmbitcode.base.io.AtomicFiles;
import dev.rocmbitcode.feature.test.budgets.Resource;
import dev.rocmbitcode.feature.test.check.Suite;
import dev.rocmbitcode.feature.test.check.TestResult;
import dev.rocmbitcode.feature.test.check.Verdict;
import dev.rocmbitcode.pipeline.hsaco.Usage;
import java.io.IOException;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;

/**
 * The results as Surefire's XML, which CI servers read: one file for each suite.
 *
 * @param module the module's name, which keeps its reports apart from other modules'
 */
public record SurefireReports(Path directory, String module) {
    private static final Pattern NOT_IN_XML = Pattern.compile("[\\p{Cc}\\p{Cs}\\x{FFFE}\\x{FFFF}&&[^\\t\\n]]");

    /** Deletes this plugin's reports from an earlier run, and leaves Surefire's own alone. */
    public void delete() throws IOException {
        for (Suite suite : Suite.values()) {
            Files.deleteIfExists(file(suite));
        }
    }

    /** Writes the reports, and returns their files. */
    public List<Path> write(List<TestResult> results) throws IOException {
        List<Path> files = new ArrayList<>();
        for (Suite suite : Suite.values()) {
            List<TestResult> own =
                    results.stream().filter(result -> result.suite() == suite).toList();
            if (!own.isEmpty()) {
                AtomicFiles.write(file(suite), out -> write(out, className(suite), own));
                files.add(file(suite));
            }
        }
        return files;
    }

    private Path file(Suite suite) {
        return directory.resolve("TEST-" + className(suite) + ".xml");
    }

    private String className(Suite suite) {
        return "rocm-bitcode." + module + "." + suite;
    }

    private static void write(OutputStream out, String className, List<TestResult> results) throws IOException {
        try {
            XMLStreamWriter xml = XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(out, "UTF-8");
            xml.writeStartDocument("UTF-8", "1.0");
            xml.writeCharacters("\n");
            xml.writeStartElement("testsuite");
            xml.writeAttribute("name", className);
            xml.writeAttribute(
                    "time", seconds(results.stream().map(TestResult::time).reduce(Duration.ZERO, Duration::plus)));
            xml.writeAttribute("tests", String.valueOf(results.size()));
            xml.writeAttribute("errors", "0");
            xml.writeAttribute(
                    "skipped",
                    String.valueOf(TestResult.count(results, Verdict.Status.SKIPPED)
                            + TestResult.count(results, Verdict.Status.UNSUPPORTED)));
            xml.writeAttribute("failures", String.valueOf(TestResult.count(results, Verdict.Status.FAILED)));
            for (TestResult result : results) {
                xml.writeCharacters("\n  ");
                writeCase(xml, className, result);
            }
            xml.writeCharacters("\n");
            xml.writeEndDocument();
            xml.close();
        } catch (XMLStreamException e) {
            throw new IOException(e.getMessage(), e);
        }
    }

    private static void writeCase(XMLStreamWriter xml, String className, TestResult result) throws XMLStreamException {
        xml.writeStartElement("testcase");
        xml.writeAttribute("name", legal(result.name()));
        xml.writeAttribute("classname", className);
        xml.writeAttribute("time", seconds(result.time()));
        String message = legal(result.verdict().message());
        if (!result.is(Verdict.Status.PASSED)) {
            xml.writeStartElement(result.is(Verdict.Status.FAILED) ? "failure" : "skipped");
            xml.writeAttribute("message", message.lines().findFirst().orElse(""));
            if (result.is(Verdict.Status.FAILED)) {
                // Surefire's own parser takes a failure without a type for a pass.
                xml.writeAttribute("type", "rocm-bitcode." + result.suite());
            }
            xml.writeCharacters(message);
            xml.writeEndElement();
        }
        if (result.is(Verdict.Status.PASSED) || !result.verdict().output().isEmpty()) {
            xml.writeStartElement("system-out");
            xml.writeCharacters(legal(result.verdict().output()));
            for (Usage usage : result.verdict().usages()) {
                String amounts = Stream.of(Resource.values())
                        .filter(resource -> resource != Resource.LDS || usage.ldsBytes() != 0)
                        .map(resource -> resource.amount(usage))
                        .collect(Collectors.joining(", "));
                xml.writeCharacters(legal(usage.shown()) + ": " + amounts + "\n");
            }
            xml.writeEndElement();
        }
        if (result.is(Verdict.Status.PASSED) && !message.isEmpty()) {
            xml.writeStartElement("system-err");
            xml.writeCharacters(message);
            xml.writeEndElement();
        }
        xml.writeEndElement();
    }

    /** A compiler's output may hold characters that XML cannot, even escaped. */
    private static String legal(String text) {
        return NOT_IN_XML.matcher(text).replaceAll("");
    }

    private static String seconds(Duration time) {
        return BigDecimal.valueOf(time.toMillis(), 3).toPlainString();
    }
}
