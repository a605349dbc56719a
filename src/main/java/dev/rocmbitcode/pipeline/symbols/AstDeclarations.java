package dev.rocmbitcode.pipeline.symbols;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.stream.JsonReader;
import com.google.gson.stream.JsonToken;
import dev.rocmbitcode.model.library.Language;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Picks the device declarations out of clang's JSON dump of a syntax tree, without holding the tree. */
public final class AstDeclarations {
    private static final Set<String> SCOPES =
            Set.of("TranslationUnitDecl", "LinkageSpecDecl", "NamespaceDecl", "CXXRecordDecl", "FriendDecl");
    private static final Set<String> METHODS =
            Set.of("CXXMethodDecl", "CXXConstructorDecl", "CXXDestructorDecl", "CXXConversionDecl");

    private final JsonReader json;
    private final Language language;
    private final Predicate<String> wantedFile;
    private final SortedSet<String> declared = new TreeSet<>();
    private final Set<String> inline = new HashSet<>();

    /** The dump names a file only where it differs from the last one named. */
    private String file = "";

    /** A node's simple fields, and the kinds of its children that are written in the source. */
    private record Node(Map<String, String> fields, Set<String> children) {
        String get(String name) {
            return fields.getOrDefault(name, "");
        }

        boolean hasAny(String... names) {
            return Stream.of(names).anyMatch(fields::containsKey);
        }
    }

    private AstDeclarations(JsonReader json, Language language, Predicate<String> wantedFile) {
        this.language = language;
        this.json = json;
        this.wantedFile = wantedFile;
    }

    /** The symbols of the functions and variables that some files declare and leave to a library to define. */
    public static SortedSet<String> read(Path dump, Language language, Predicate<String> wantedFile)
            throws IOException {
        try (JsonReader json = new JsonReader(new InputStreamReader(Files.newInputStream(dump), UTF_8))) {
            json.setNestingLimit(Integer.MAX_VALUE);
            AstDeclarations reader = new AstDeclarations(json, language, wantedFile);
            reader.node(true);
            reader.declared.removeAll(reader.inline);
            return reader.declared;
        }
    }

    /** A node is {@code reachable} unless it lies in a template, a function or an unnamed namespace. */
    private Node node(boolean reachable) throws IOException {
        Node node = new Node(new HashMap<>(), new HashSet<>());
        String declaredIn = "";
        json.beginObject();
        while (json.hasNext()) {
            String key = json.nextName();
            if (key.equals("inner")) {
                boolean unnamed = node.get("kind").equals("NamespaceDecl") && !node.hasAny("name");
                children(node, reachable && SCOPES.contains(node.get("kind")) && !unnamed);
            } else if (json.peek() == JsonToken.STRING) {
                node.fields.put(key, json.nextString());
            } else if (json.peek() == JsonToken.BOOLEAN) {
                node.fields.put(key, String.valueOf(json.nextBoolean()));
            } else {
                followLocations();
                declaredIn = key.equals("loc") ? file : declaredIn;
            }
        }
        json.endObject();
        if (reachable && node.hasAny("mangledName") && !declaredIn.isEmpty()) {
            consider(node, declaredIn);
        }
        return node;
    }

    private void children(Node parent, boolean reachable) throws IOException {
        json.beginArray();
        while (json.hasNext()) {
            if (reachable || parent.hasAny("mangledName")) {
                Node child = node(reachable);
                if (!child.hasAny("implicit")) {
                    parent.children.add(child.get("kind"));
                }
            } else {
                followLocations();
            }
        }
        json.endArray();
    }

    /** Skips a value of any depth, noting each file that it names. */
    private void followLocations() throws IOException {
        int depth = 0;
        do {
            switch (json.peek()) {
                case BEGIN_OBJECT -> {
                    json.beginObject();
                    depth++;
                }
                case BEGIN_ARRAY -> {
                    json.beginArray();
                    depth++;
                }
                case END_OBJECT -> {
                    json.endObject();
                    depth--;
                }
                case END_ARRAY -> {
                    json.endArray();
                    depth--;
                }
                case NAME -> {
                    String name = json.nextName();
                    if (name.equals("file")) {
                        file = json.nextString();
                    } else if (name.equals("includedFrom")) {
                        json.skipValue();
                    }
                }
                default -> json.skipValue();
            }
        } while (depth > 0);
    }

    private void consider(Node node, String declaredIn) {
        boolean method = METHODS.contains(node.get("kind"));
        boolean variable = node.get("kind").equals("VarDecl");
        boolean device = language != Language.HIP
                || node.children.contains("CUDADeviceAttr")
                || node.children.contains("CUDAConstantAttr");
        boolean linkable = variable
                ? node.get("storageClass").equals("extern")
                : method || !node.get("storageClass").equals("static");
        boolean defined = node.children.contains("CompoundStmt");
        if (!linkable || node.hasAny("isImplicit", "explicitlyDeleted", "explicitlyDefaulted", "pure")) {
            return;
        }
        // An inline function is skipped: each includer has its code, and a library has it only if it is marked used.
        if (defined && (method || node.hasAny("inline", "constexpr")) && !node.children.contains("UsedAttr")) {
            inline.add(node.get("mangledName"));
        } else if (device && wantedFile.test(declaredIn)) {
            declared.add(node.get("mangledName"));
        }
    }
}
