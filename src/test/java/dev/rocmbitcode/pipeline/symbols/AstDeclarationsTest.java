package dev.rocmbitcode.pipeline.symbols;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rocmbitcode.model.library.Language;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AstDeclarationsTest {
    private static final String DEVICE = "{'kind': 'CUDADeviceAttr'}";

    @TempDir
    Path folder;

    private static String node(String kind, String name, String location, String fields, String children) {
        return "{'kind': '%s', 'loc': {%s}, 'mangledName': '%s', %s 'inner': [%s]}"
                .formatted(kind, location, name, fields, children);
    }

    private static String function(String name, String location) {
        return node("FunctionDecl", name, location, "", DEVICE);
    }

    private Set<String> read(String... nodes) throws IOException {
        String json = "{'kind': 'TranslationUnitDecl', 'inner': [" + String.join(",", nodes) + "]}";
        return AstDeclarations.read(
                Files.writeString(folder.resolve("ast.json"), json.replace('\'', '"')), Language.HIP, "api.h"::equals);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            FunctionDecl  | ``                         | CUDADeviceAttr                       | true
            FunctionDecl  | ``                         | CUDAHostAttr                         | false
            FunctionDecl  | ``                         | CUDADeviceAttr CompoundStmt          | true
            FunctionDecl  | 'storageClass': 'static',  | CUDADeviceAttr                       | false
            FunctionDecl  | 'explicitlyDeleted': true, | CUDADeviceAttr                       | false
            FunctionDecl  | 'inline': true,            | CUDADeviceAttr CompoundStmt          | false
            FunctionDecl  | 'inline': true,            | CUDADeviceAttr CompoundStmt UsedAttr | true
            CXXMethodDecl | 'storageClass': 'static',  | CUDADeviceAttr                       | true
            CXXMethodDecl | ``                         | CUDADeviceAttr CompoundStmt          | false
            CXXMethodDecl | 'pure': true,              | CUDADeviceAttr                       | false
            VarDecl       | 'storageClass': 'extern',  | CUDAConstantAttr                     | true
            VarDecl       | ``                         | CUDADeviceAttr                       | false
            """)
    void onlyWhatALibraryMustDefineIsListed(String kind, String fields, String children, boolean listed)
            throws IOException {
        String inner = Stream.of(children.split(" ", -1))
                .map(child -> "{'kind': '" + child + "'}")
                .collect(joining(","));

        assertThat(read(node(kind, "f", "'file': 'api.h'", fields, inner))).isEqualTo(listed ? Set.of("f") : Set.of());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            'kind': 'NamespaceDecl', 'name': 'wave' | true
            'kind': 'LinkageSpecDecl'               | true
            'kind': 'CXXRecordDecl'                 | true
            'kind': 'NamespaceDecl'                 | false
            'kind': 'FunctionTemplateDecl'          | false
            """)
    void templatesAndUnnamedNamespacesHideTheirMembers(String scope, boolean listed) throws IOException {
        assertThat(read("{" + scope + ", 'inner': [" + function("f", "'file': 'api.h'") + "]}"))
                .isEqualTo(listed ? Set.of("f") : Set.of());
    }

    @Test
    void aNodeWithoutAFileIsInTheLastOneThatWasNamed() throws IOException {
        assertThat(read(
                        function("foreign", "'file': 'other.h', 'includedFrom': {'file': 'api.h'}"),
                        function("alsoForeign", "'line': 2"),
                        "{'kind': 'FunctionTemplateDecl', 'inner': [{'range': {'end': {'file': 'api.h'}}}]}",
                        function("ours", "'line': 3")))
                .containsExactly("ours");
    }

    @Test
    void aLaterInlineDefinitionOrAnImplicitAttributeLeavesNothingToDefine() throws IOException {
        assertThat(read(
                        function("later", "'file': 'api.h'"),
                        node("FunctionDecl", "implicit", "", "", "{'kind': 'CUDADeviceAttr', 'implicit': true}"),
                        node(
                                "FunctionDecl",
                                "later",
                                "'file': 'other.h'",
                                "'inline': true,",
                                "{'kind': 'CompoundStmt'}")))
                .isEmpty();
    }
}
