package dev.tieout.store.internal;

import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.util.JsonParserDelegate;
import com.fasterxml.jackson.dataformat.yaml.YAMLFactory;
import com.fasterxml.jackson.dataformat.yaml.YAMLParser;
import java.io.IOException;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** YAML text to trees, refusing what YAML would quietly read as something else. */
public final class Yaml {
    private static final YAMLFactory FACTORY = YAMLFactory.builder()
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            .build();
    private static final Pattern PLAIN_NUMBER = Pattern.compile("-?(0|[1-9]\\d*)(\\.\\d+)?(E[+-]\\d+)?");

    private Yaml() {}

    public static Node parse(String text) {
        return Json.parse("YAML", () -> new Strict(FACTORY.createParser(text)));
    }

    private static final class Strict extends JsonParserDelegate {
        private final YAMLParser yaml;

        Strict(YAMLParser yaml) {
            super(yaml);
            this.yaml = yaml;
        }

        @Override
        public @Nullable JsonToken nextToken() throws IOException {
            JsonToken token = yaml.nextToken();
            if (yaml.isCurrentAlias()) {
                throw new JsonParseException(
                        this, "aliases such as *" + getText() + " are not supported. Write the value out.");
            }
            if (token != null
                    && token.isNumeric()
                    && !PLAIN_NUMBER.matcher(getText()).matches()) {
                throw new JsonParseException(this, getText() + " is no plain number. Put it in quotes if it is text.");
            }
            // YAML 1.1 reads NO, yes, on and off as booleans. Jackson has a switch for that only from 2.15.
            boolean onlyLikeABoolean =
                    token != null && token.isBoolean() && !getText().equalsIgnoreCase(token.asString());
            return onlyLikeABoolean ? JsonToken.VALUE_STRING : token;
        }
    }
}
