package dev.tieout.store.internal;

import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.util.JsonParserDelegate;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Limits nesting and the length of a number, as Jackson itself does only from 2.15. */
final class BoundedParser extends JsonParserDelegate {
    private static final int DEEPEST = 1000;
    private static final int MOST_DIGITS = 1000;

    private int depth;

    BoundedParser(JsonParser parser) {
        super(parser);
    }

    @Override
    public @Nullable JsonToken nextToken() throws IOException {
        JsonToken token = delegate.nextToken();
        if (token == null) {
            return null;
        }
        depth += token.isStructStart() ? 1 : token.isStructEnd() ? -1 : 0;
        if (depth > DEEPEST) {
            throw new JsonParseException(this, "its nesting depth exceeds " + DEEPEST + ".");
        }
        if (token.isNumeric()
                && getTextLength() > MOST_DIGITS
                && getText().chars().filter(Character::isDigit).count() > MOST_DIGITS) {
            throw new JsonParseException(this, "a number's length exceeds " + MOST_DIGITS + " digits.");
        }
        return token;
    }

    /** Jackson 2.14 would read a number past the range of a double as an infinity. No document has a real one. */
    @Override
    public boolean isNaN() {
        return false;
    }
}
