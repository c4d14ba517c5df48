package dev.tieout.query.internal;

import dev.tieout.dialect.Token;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The only keywords that the parser is shown. Any other word reaches it as a plain name. */
final class Phrases {
    /**
     * @param anywhere false if the words are keywords only after a value, and names elsewhere
     * @param operandFollows whether a value comes next
     */
    record Phrase(List<String> words, boolean anywhere, boolean operandFollows) {}

    private static final Map<String, List<Phrase>> BY_FIRST_WORD = new HashMap<>();

    static {
        // Of two phrases that start alike, the longer comes first.
        add(
                true,
                false,
                "NULL, TRUE, FALSE, CURRENT ROW, UNBOUNDED PRECEDING, UNBOUNDED FOLLOWING, GROUP BY ALL, ORDER BY ALL");
        add(
                false,
                false,
                "ROWS ONLY, ROW ONLY, INNER, LEFT, RIGHT, FULL, OUTER, CROSS, NATURAL, NOT, END, ASC, DESC,"
                        + " NULLS FIRST, NULLS LAST, WITHIN GROUP, IGNORE NULLS, RESPECT NULLS, PRECEDING, FOLLOWING, ROW,"
                        + " INCLUDE NULLS, EXCLUDE NULLS, UNPIVOT");
        add(
                true,
                true,
                "SELECT, WITH RECURSIVE, WITH, FROM, WHERE, GROUP BY, ORDER BY, HAVING, QUALIFY, UNION,"
                        + " INTERSECT, MINUS, ALL, DISTINCT, AS MATERIALIZED (, AS, ON, USING, JOIN, AND, OR, NOT, IN, IS, BETWEEN, CASE, WHEN, THEN,"
                        + " ELSE, EXISTS, ANY, SOME, VALUES, LATERAL, FOR, CAST, TRY_CAST, ROWS, RANGE BETWEEN,"
                        + " SAMPLE, TABLESAMPLE, CONNECT BY, START WITH");
        add(
                false,
                true,
                "LIKE, ILIKE, RLIKE, REGEXP, ESCAPE, OVER, RANGE, COLLATE, PIVOT (, FILTER (, AT TIME ZONE, SIMILAR TO");
    }

    private Phrases() {}

    private static void add(boolean anywhere, boolean operandFollows, String phrases) {
        for (String phrase : phrases.split(", ", -1)) {
            List<String> words = List.of(phrase.split(" ", -1));
            BY_FIRST_WORD
                    .computeIfAbsent(words.get(0), word -> new ArrayList<>())
                    .add(new Phrase(words, anywhere, operandFollows));
        }
    }

    /** Returns the phrase that starts at a word, or null if the word is a name. */
    static @Nullable Phrase at(List<Token> tokens, int index, boolean operandExpected) {
        for (Phrase phrase : BY_FIRST_WORD.getOrDefault(tokens.get(index).value(), List.of())) {
            if ((phrase.anywhere || !operandExpected)
                    && IntStream.range(1, phrase.words.size())
                            .allMatch(i -> Token.at(tokens, index + i).is(phrase.words.get(i)))) {
                return phrase;
            }
        }
        return null;
    }
}
