package dev.tieout.store.internal;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.util.DefaultIndenter;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tieout.table.TieoutException;
import dev.tieout.table.TieoutException.Code;
import dev.tieout.table.internal.spec.Require;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * JSON text to and from trees. Numbers keep every digit and their scale. A host may pin Jackson as far back as 2.14, so
 * nothing later is called.
 */
public final class Json {
    private static final JsonMapper MAPPER = JsonMapper.builder()
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS, DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
            .nodeFactory(new JsonNodeFactory(/* bigDecimalExact= */ true))
            .build();

    interface Opener {
        JsonParser open() throws IOException;
    }

    private Json() {}

    public static Node parse(String text) {
        // Windows editors start a file with a byte-order mark.
        return parse("JSON", () -> MAPPER.createParser(text.startsWith("\uFEFF") ? text.substring(1) : text));
    }

    static Node parse(String language, Opener opener) {
        try (JsonParser parser = new BoundedParser(opener.open())) {
            JsonNode tree = MAPPER.readTree(parser);
            Require.that(tree != null, "The document is empty.");
            return new Node(requireNonNull(tree), "");
        } catch (JsonProcessingException e) {
            JsonLocation at = e.getLocation();
            String place = at == null ? "" : " at line " + at.getLineNr() + ", column " + at.getColumnNr();
            throw new TieoutException(
                    Code.INVALID_ARGUMENT, "This is not valid " + language + place + ": " + e.getOriginalMessage(), e);
        } catch (NumberFormatException e) {
            throw new TieoutException(
                    Code.INVALID_ARGUMENT,
                    "This " + language + " has a number that is out of range: " + e.getMessage(),
                    e);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static String pretty(JsonNode tree) {
        try {
            return MAPPER.writer(new Indented()).writeValueAsString(tree);
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** A line for each item, and no space before a colon. */
    private static final class Indented extends DefaultPrettyPrinter {
        private static final long serialVersionUID = 1;

        Indented() {
            DefaultIndenter lines = new DefaultIndenter("  ", "\n");
            indentObjectsWith(lines);
            indentArraysWith(lines);
        }

        @Override
        public Indented createInstance() {
            return new Indented();
        }

        @Override
        public void writeObjectFieldValueSeparator(JsonGenerator json) throws IOException {
            json.writeRaw(": ");
        }
    }

    /** Returns an object of alternating names and values, less those whose value is null, false, "" or an empty list. */
    static ObjectNode object(@Nullable Object... namesAndValues) {
        ObjectNode object = MAPPER.createObjectNode();
        for (int i = 0; i < namesAndValues.length; i += 2) {
            Object value = unwrapped(namesAndValues[i + 1]);
            if (value != null && !List.of(false, "", List.of(), Map.of()).contains(value)) {
                object.set((String) namesAndValues[i], tree(value));
            }
        }
        return object;
    }

    /** Returns an object of alternating names and values, all of them. An empty Optional is null. */
    static ObjectNode whole(@Nullable Object... namesAndValues) {
        ObjectNode object = MAPPER.createObjectNode();
        for (int i = 0; i < namesAndValues.length; i += 2) {
            object.set((String) namesAndValues[i], tree(unwrapped(namesAndValues[i + 1])));
        }
        return object;
    }

    private static @Nullable Object unwrapped(@Nullable Object value) {
        return value instanceof Optional<?> optional ? optional.orElse(null) : value;
    }

    /** Returns what ends a writer's chain over a sealed type, which Java 17 cannot check. A test writes every variant. */
    static IllegalStateException noFormFor(Object variant) {
        return new IllegalStateException("The store has no form for " + variant.getClass());
    }

    /** Returns the tree for a text, number, boolean, list or map, or for a tree. */
    static JsonNode tree(@Nullable Object value) {
        return value instanceof JsonNode tree ? tree : MAPPER.valueToTree(value);
    }
}
