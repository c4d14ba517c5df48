package dev.tieout.publish;

import dev.tieout.dialect.SqlPart;
import dev.tieout.dialect.SqlWriter;
import dev.tieout.table.internal.column.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.SortedSet;
import java.util.stream.IntStream;

/**
 * Finds a declared status that the data spells with other capitals or spaces. The database only narrows the search, by
 * a list of characters, because its own UPPER follows a locale and may know nothing but ASCII.
 */
record StatusSpellings(StatusRule rule) {
    /** White space, and the invisible characters that come with pasted text. */
    private static final String SPACES = " \t\n\r\u000B\f\u00A0\u2002\u2003\u2007\u2009\u200B\u202F\u3000\uFEFF";

    /** Returns whether a text equals a declared status but for case and spaces. */
    SqlPart resembles(SqlPart text, SqlWriter writer) {
        List<String> folded =
                rule.statuses().stream().map(StatusSpellings::fold).toList();
        StringBuilder from = new StringBuilder();
        StringBuilder to = new StringBuilder();
        IntStream.concat(String.join("", rule.statuses()).codePoints(), "ıİ".codePoints())
                .flatMap(letter -> IntStream.of(letter, Character.toUpperCase(letter), Character.toLowerCase(letter)))
                .distinct()
                .filter(letter -> fold(letter) != letter)
                .forEach(letter -> {
                    from.appendCodePoint(letter);
                    to.appendCodePoint(fold(letter));
                });
        return SqlPart.of(
                "{} IN ({})",
                writer.translate(text, from + SPACES, to.toString()),
                SqlPart.list(folded.size(), i -> SqlPart.value(folded.get(i))));
    }

    /**
     * Returns a failed finding for each declared status that is absent while another spelling of it is there.
     *
     * @param named the statuses in the data that the rule names
     * @param others those that it does not name
     */
    List<Step.Finding> findings(Set<String> named, SortedSet<String> others) {
        List<Step.Finding> findings = new ArrayList<>();
        for (String declared : rule.statuses()) {
            List<String> spellings = others.stream()
                    .filter(other -> fold(other).equals(fold(declared)))
                    .map(Values::literal)
                    .toList();
            if (!spellings.isEmpty() && !named.contains(declared)) {
                findings.add(new Step.Finding(
                        "The spelling of a status in " + rule.column(),
                        Values.literal(declared),
                        "only " + String.join(" and ", spellings),
                        false));
            }
        }
        return findings;
    }

    private static String fold(String status) {
        StringBuilder folded = new StringBuilder();
        status.codePoints().filter(c -> SPACES.indexOf(c) < 0).forEach(c -> folded.appendCodePoint(fold(c)));
        return folded.toString();
    }

    private static int fold(int letter) {
        return Character.toLowerCase(Character.toUpperCase(letter));
    }
}
