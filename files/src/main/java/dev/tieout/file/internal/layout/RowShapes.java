package dev.tieout.file.internal.layout;

import dev.tieout.file.internal.spelling.Spaces;
import dev.tieout.file.internal.spelling.SpelledNumber;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** What a table's ordinary rows look like, and how far a row departs from that. */
final class RowShapes {
    private static final int ROWS_SAMPLED = 40;
    private static final int ROWS_COMPARED = 400;
    private static final int LONGEST_CODE = 40;

    enum Kind {
        EMPTY,
        DATE,
        NUMBER,
        /** One word with a digit in it, such as INV-17. */
        CODE,
        WORDS
    }

    /**
     * One row against the others.
     *
     * @param departures in how many columns it lacks what the others have
     * @param isAnchored whether it has the date, or else a reference of its own, that makes a row an event
     * @param hasWordsForDate whether words stand where the others have their date
     * @param saysTotal whether its label can mean nothing but a total
     */
    record Shape(int departures, boolean isAnchored, boolean hasWordsForDate, boolean saysTotal, RowLabel label) {
        /** How strongly it stands out. 2 is enough for a row whose amount is a sum, and 1 if it is not anchored. */
        int oddness() {
            return departures + (saysTotal || label.mentionsBalance() ? 2 : label.mentionsTotal() ? 1 : 0);
        }

        boolean standsOut() {
            return oddness() >= (isAnchored ? 2 : 1);
        }

        /** Whether only what it lacks sets it apart from an event, as a bank's fee has no payee and no reference. */
        boolean mayBeEvent() {
            return isAnchored && oddness() == departures;
        }
    }

    private final Body body;
    private final @Nullable Kind[] usual;
    private final int dateColumn;
    private final Set<String> totalWords = new HashSet<>();
    private final Set<List<Kind>> alsoOrdinary = new HashSet<>();

    RowShapes(Body body) {
        this.body = body;
        this.usual = new Kind[body.width()];
        List<List<Kind>> sample = new ArrayList<>();
        for (int row = 0; row < Math.min(body.size(), ROWS_SAMPLED); row++) {
            sample.add(kinds(body.row(row)));
        }
        int dated = 0;
        while (dated < usual.length && count(sample, dated, Kind.DATE) * 3 < Math.max(1, sample.size())) {
            dated++;
        }
        this.dateColumn = dated < usual.length ? dated : -1;
        List<List<Kind>> ordinary = ordinary(sample);
        for (int column = 0; column < usual.length; column++) {
            for (Kind kind : List.of(Kind.WORDS, Kind.CODE, Kind.NUMBER, Kind.DATE)) {
                int alike = kind == Kind.WORDS
                        ? ordinary.size() - count(ordinary, column, Kind.EMPTY)
                        : count(ordinary, column, kind);
                usual[column] = alike > 0 && alike * 5 >= ordinary.size() * 4 ? kind : usual[column];
            }
        }
    }

    /** The dated rows between the first and the last, which may be balances; or else those of the commonest shape. */
    private List<List<Kind>> ordinary(List<List<Kind>> sample) {
        if (dateColumn >= 0) {
            List<List<Kind>> dated = sample.stream()
                    .filter(row -> row.get(dateColumn) == Kind.DATE)
                    .toList();
            return dated.size() > 2 ? dated.subList(1, dated.size() - 1) : dated;
        }
        Map<List<Kind>, Integer> weights = new LinkedHashMap<>();
        for (List<Kind> row : sample) {
            // Where groups are small, there are as many subtotals as rows, but the rows hold more.
            weights.merge(
                    row,
                    2 * (row.size() - Collections.frequency(row, Kind.EMPTY)) - Collections.frequency(row, Kind.WORDS),
                    Integer::sum);
        }
        return weights.entrySet().stream().max(Map.Entry.comparingByValue()).map(Map.Entry::getKey).stream()
                .toList();
    }

    private static int count(List<List<Kind>> rows, int column, Kind kind) {
        int count = 0;
        for (List<Kind> row : rows) {
            count += row.get(column) == kind ? 1 : 0;
        }
        return count;
    }

    /** Whether ordinary rows have a date, a number or a code in this column. */
    boolean holdsNoWords(int column) {
        return usual[column] != null && usual[column] != Kind.WORDS;
    }

    void addTotalWords(Set<String> words) {
        totalWords.addAll(words);
    }

    int dateColumn() {
        return dateColumn;
    }

    /**
     * A journal leaves the date off the later lines of a booking, so such a line may hold a sum by chance. Takes a shape
     * for ordinary if rows nearby have it and are no sums, at least as often as they are. Returns whether there was one.
     */
    boolean admitLookalikes(BitSet sums, IntPredicate isOrdinary) {
        Map<List<Kind>, Integer> surplus = new HashMap<>();
        Set<List<Kind>> ofSums = new HashSet<>();
        int from = Math.max(0, sums.nextSetBit(0) - ROWS_COMPARED / 2);
        for (int row = from; row < Math.min(body.size(), from + ROWS_COMPARED); row++) {
            List<Kind> kinds = kinds(body.row(row));
            surplus.merge(kinds, sums.get(row) ? -1 : isOrdinary.test(row) ? 1 : 0, Integer::sum);
            if (sums.get(row)) {
                ofSums.add(kinds);
            }
        }
        ofSums.removeIf(kinds -> surplus.getOrDefault(kinds, 0) < 0);
        return alsoOrdinary.addAll(ofSums);
    }

    Shape of(int index) {
        SampleRow row = body.row(index);
        List<Kind> kinds = kinds(row);
        StringBuilder words = new StringBuilder();
        int departures = 0;
        boolean hasOwnCode = false;
        for (int column = 0; column < usual.length; column++) {
            Kind kind = kinds.get(column);
            words.append(kind == Kind.WORDS ? row.cell(column) + " " : "");
            boolean departs = kind == Kind.EMPTY ? usual[column] != null : kind == Kind.WORDS && holdsNoWords(column);
            // Debit and credit are empty by turns, so an empty number tells only where it leads the row.
            departures += departs && (kind != Kind.EMPTY || usual[column] != Kind.NUMBER || column == 0) ? 1 : 0;
            hasOwnCode |= kind == usual[column]
                    && (kind == Kind.CODE || (kind == Kind.NUMBER && column == 0))
                    && (index == 0
                            || !row.cell(column)
                                    .equals(Spaces.strip(body.column(column).spelling(index - 1))));
        }
        Kind forDate = dateColumn < 0 ? null : kinds.get(dateColumn);
        RowLabel label = RowLabel.of(words.toString());
        boolean saysTotal = label.isTotal() || !Collections.disjoint(totalWords, label.words());
        return new Shape(
                alsoOrdinary.contains(kinds) ? 0 : departures,
                forDate == null ? hasOwnCode : forDate == Kind.DATE,
                forDate == Kind.WORDS,
                saysTotal,
                label);
    }

    private static List<Kind> kinds(SampleRow row) {
        List<Kind> kinds = new ArrayList<>();
        for (int column = 0; column < row.cells().size(); column++) {
            kinds.add(kind(row.cell(column)));
        }
        return kinds;
    }

    static Kind kind(String cell) {
        boolean hasDigit = false;
        boolean hasLetter = false;
        for (int i = 0; i < cell.length(); i++) {
            hasDigit |= Character.isDigit(cell.charAt(i));
            hasLetter |= Character.isLetter(cell.charAt(i));
        }
        if (!hasDigit) {
            return hasLetter ? Kind.WORDS : Kind.EMPTY;
        }
        if (SampleRow.isDate(cell)) {
            return Kind.DATE;
        }
        if (SpelledNumber.of(cell) != null) {
            return Kind.NUMBER;
        }
        return !hasLetter || (cell.length() <= LONGEST_CODE && cell.indexOf(' ') < 0) ? Kind.CODE : Kind.WORDS;
    }
}
