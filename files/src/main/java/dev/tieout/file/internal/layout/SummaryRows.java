package dev.tieout.file.internal.layout;

import dev.tieout.file.internal.read.FileRead;
import dev.tieout.file.internal.read.OptionName;
import dev.tieout.table.Balances;
import dev.tieout.table.TieoutException.Code;
import dev.tieout.table.internal.text.Wording;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * The totals, subtotals and balances among a table's rows. Such a row stands out from the others, and its amount follows
 * from theirs. A row that could as well be data is kept or refused, never guessed away.
 */
final class SummaryRows {
    private static final int MOST_ABOVE = 4;
    private static final int MOST_BELOW = 10;
    private static final int MOST_SHOWN = 10;
    private static final int ROWS_COMPARED = 200;
    /** A total is near if it is off by less than one part in so many. */
    private static final int NEAR = 1000;

    private final Body body;
    private final RowShapes shapes;
    private final List<AmountColumn> amounts;
    private final FileRead reading;
    private final BitSet found = new BitSet();
    private final BitSet edges = new BitSet();
    private final BitSet balanceRows = new BitSet();
    private final List<String> doubts = new ArrayList<>();
    private @Nullable BigDecimal opening;
    private @Nullable BigDecimal closing;
    private int first;
    private int end;

    SummaryRows(Body body, RowShapes shapes, List<AmountColumn> amounts, FileRead reading) {
        this.body = body;
        this.shapes = shapes;
        this.amounts = amounts;
        this.reading = reading;
        this.end = body.size();
        if (!amounts.isEmpty() && hasNoMovement()) {
            found.set(0, end);
            found.stream().forEach(row -> keepStated(row, shapes.of(row).label()));
            return;
        }
        if (amounts.isEmpty() || body.size() < 2 || body.width() < 2) {
            return;
        }
        amounts.forEach(column -> shapes.addTotalWords(SubtotalWord.find(column, amounts, shapes)));
        findEdges();
        BitSet apart = new BitSet();
        edges.stream().filter(row -> isStatedBalance(row) || isStatedTotal(row)).forEach(apart::set);
        found.or(Subtotals.find(amounts, shapes, first, apart, reading.job()));
        findBalances();
        findDailyBalances(0, apart);
        findDailyBalances(body.size() - 1, apart);
        edges.stream().forEach(this::settle);
        refuseChance();
        doubtTheLastRow();
        doubtTheGroups();
        doubtTheBalances();
    }

    /** The export of a quiet month has no ordinary row to compare with: only totals of 0, and one balance. */
    private boolean hasNoMovement() {
        return body.width() > 2
                && body.size() <= MOST_ABOVE
                && IntStream.range(0, body.size()).allMatch(row -> {
                    RowLabel label = shapes.of(row).label();
                    return label.isOpeningOrClosing()
                            || (label.isTotal()
                                    && body.row(row).filled() < body.width()
                                    && amounts.stream().allMatch(column -> column.units()[row] == 0));
                })
                && amounts.stream()
                        .allMatch(column -> IntStream.range(0, body.size())
                                        .filter(row -> column.has(row)
                                                && !shapes.of(row).label().isTotal())
                                        .mapToLong(row -> column.units()[row])
                                        .distinct()
                                        .count()
                                <= 1);
    }

    private void findDailyBalances(int latest, BitSet apart) {
        for (AmountColumn column : amounts) {
            BitSet rows = found.get(latest) ? new BitSet() : DailyBalances.find(column, shapes, latest, apart);
            if (!rows.isEmpty() && mayBalance(column, latest)) {
                found.or(rows);
                balanceRows.or(rows);
                closing = column.value(latest);
            }
        }
    }

    /** Finds the rows at the top and the bottom that stand out, whatever their amounts. */
    private void findEdges() {
        while (end > 1 && body.size() - end < MOST_BELOW && isOdd(end - 1)) {
            edges.set(--end);
        }
        while (first < end - 1 && first < MOST_ABOVE && isOdd(first)) {
            edges.set(first++);
        }
    }

    private boolean isOdd(int row) {
        RowShapes.Shape shape = shapes.of(row);
        return shape.standsOut() || (!shape.isAnchored() && shape.label().mentionsTotal());
    }

    private boolean isStatedTotal(int row) {
        RowShapes.Shape shape = shapes.of(row);
        return row >= end
                && hasAmount(row)
                && !shape.isAnchored()
                && (shape.label().isTotal() || (shape.label().mentionsTotal() && shape.departures() > 0));
    }

    /** A balance that nothing adds up to must say so, or have words for a date and lack more besides. */
    private boolean isStatedBalance(int row) {
        RowShapes.Shape shape = shapes.of(row);
        return hasAmount(row)
                && !isStatedTotal(row)
                && ((shape.hasWordsForDate()
                                && (shape.departures() > 1
                                        || shape.label().words().size() > 1)
                                && body.row(row).filled() <= amounts.size() + 1)
                        || (shape.label().isOpeningOrClosing() && (shape.departures() > 0 || shapes.dateColumn() >= 0))
                        || (!shape.isAnchored()
                                && shape.departures() > 0
                                && shape.label().mentionsBalance()));
    }

    private boolean hasAmount(int row) {
        return AmountColumn.anyHas(amounts, row);
    }

    private void findBalances() {
        BitSet candidates = (BitSet) edges.clone();
        if (edges.isEmpty() && areTwins(0, end - 1)) {
            candidates.set(0);
            candidates.set(end - 1);
        }
        BitSet notOrdinary = (BitSet) candidates.clone();
        notOrdinary.or(found);
        List<Integer> rows = candidates.stream()
                .filter(row -> mayBeBalance(row) && (edges.isEmpty() || isOdd(row)))
                .boxed()
                .toList();
        int last = body.size() - 1;
        while (last > 0 && edges.get(last) && shapes.of(last).label().mentionsTotal()) {
            last--;
        }
        int lastBalance = last;
        BalanceRows.bridged(amounts, rows, notOrdinary, this::mayBalance)
                .or(() -> BalanceRows.running(amounts, 0, lastBalance))
                .ifPresent(pair -> {
                    IntStream.of(pair.opening(), pair.closing())
                            .filter(row -> row >= 0)
                            .forEach(balanceRows::set);
                    opening = pair.balances().opening();
                    closing = pair.balances().closing();
                });
        found.or(balanceRows);
    }

    /** A total also takes in a first row that merely lacks its date. */
    private boolean mayBeBalance(int row) {
        RowLabel label = shapes.of(row).label();
        return hasAmount(row) && !label.text().isEmpty() && (label.mentionsBalance() || !label.mentionsTotal());
    }

    /** In any language, the labels of an opening and a closing balance share a word that no row between them has. */
    private boolean areTwins(int top, int bottom) {
        List<String> stems = new ArrayList<>(
                shapes.of(top).label().stemsSharedWith(shapes.of(bottom).label()));
        for (int row = top + 1; row < Math.min(bottom, ROWS_COMPARED) && !stems.isEmpty(); row++) {
            stems.removeIf(shapes.of(row).label().text()::contains);
        }
        return bottom - top > 2 && !stems.isEmpty();
    }

    private void settle(int row) {
        if (balanceRows.get(row)) {
            return;
        }
        RowShapes.Shape shape = shapes.of(row);
        boolean followsSummary = row > end && found.get(row - 1) && !shape.isAnchored() && shape.departures() > 0;
        boolean followsTotal = row > end
                && found.get(row - 1)
                && !shape.isAnchored()
                && shapes.dateColumn() >= 0
                && shapes.of(row - 1).label().isTotal();
        if (isStatedBalance(row)) {
            found.set(row);
            keepStated(row, shape.label());
        } else if (!found.get(row)
                && (sumsTheOrdinary(row, shape)
                        || followsTotal
                        || (followsSummary && (shape.oddness() > 1 || !hasAmount(row))))) {
            found.set(row);
        } else if (!found.get(row) && (isStatedTotal(row) || nearlySums(row, shape)) && found.nextSetBit(end) < 0) {
            throw reading.error(
                    Code.AMBIGUOUS_FILE,
                    body.rowNumber(row),
                    body.row(row).quoted() + " looks like a total, but is not the sum of the rows above. Skip it with "
                            + OptionName.footerRows(body.footerRows() + body.size() - row)
                            + ", or keep it as data with " + OptionName.footerRows(0) + ".");
        } else if (isStatedTotal(row)) {
            found.set(row);
        } else if (!found.get(row)
                && !shape.isAnchored()
                && hasAmount(row)
                && (shape.label().text().isEmpty()
                        ? shape.departures() > 0
                        : shape.departures() > 1 && shapes.dateColumn() >= 0)) {
            doubts.add("kept row " + body.rowNumber(row) + ", which is unlike the others but is no sum of them: "
                    + body.row(row).quoted() + ".");
        }
    }

    private void keepStated(int row, RowLabel label) {
        List<AmountColumn> filled =
                amounts.stream().filter(column -> column.has(row)).toList();
        if (filled.size() > 1) {
            // A closing row may also total the debits and credits. Its balance stands under the other balances.
            filled = filled.stream()
                    .filter(column -> balanceRows.stream().anyMatch(column::has))
                    .toList();
        }
        if (filled.size() == 1 && label.mentionsOpening() != label.mentionsClosing()) {
            balanceRows.set(row);
            BigDecimal value = filled.get(0).value(row);
            opening = opening == null && label.mentionsOpening() ? value : opening;
            closing = closing == null && label.mentionsClosing() ? value : closing;
        }
    }

    /** Tells a total above its rows, and a total of only the money in or the money out. */
    private boolean sumsTheOrdinary(int row, RowShapes.Shape shape) {
        BitSet notOrdinary = notOrdinary();
        if (body.size() - notOrdinary.cardinality() < 2 || !isOdd(row)) {
            return false;
        }
        if (!shape.mayBeEvent()) {
            return amounts.stream().anyMatch(column -> holdsASum(column, row, notOrdinary, shape.oddness() > 1));
        }
        List<AmountColumn> summed = amounts.stream()
                .filter(column -> holdsASum(column, row, notOrdinary, false)
                        && rowsBut(found).noneMatch(other -> other != row && column.repeats(row, other)))
                .toList();
        return !summed.isEmpty() && AmountColumn.takeIn(summed, amounts, rowsBut(notOrdinary));
    }

    private static boolean holdsASum(AmountColumn column, int row, BitSet leftOut, boolean orOneWay) {
        if (column.units()[row] == 0) {
            return false;
        }
        long sum = column.sum(leftOut);
        long in = orOneWay ? column.sumOfPositive(leftOut) : 0;
        return column.equalsSum(row, sum)
                || (orOneWay && LongStream.of(in, sum - in, in - sum).anyMatch(part -> column.equalsSum(row, part)));
    }

    private IntStream rowsBut(BitSet leftOut) {
        return IntStream.range(0, body.size()).filter(row -> !leftOut.get(row));
    }

    /** Whether a row may be a balance of this column alone. One that may be a fee needs every row's amount there. */
    private boolean mayBalance(AmountColumn column, int row) {
        return !shapes.of(row).mayBeEvent() || AmountColumn.takeIn(List.of(column), amounts, rowsBut(notOrdinary()));
    }

    private BitSet notOrdinary() {
        BitSet rows = (BitSet) found.clone();
        rows.or(edges);
        return rows;
    }

    /** Rounding, or a row that was lost, leaves a total a little off. Kept in silence, it would double the sum. */
    private boolean nearlySums(int row, RowShapes.Shape shape) {
        BitSet notOrdinary = notOrdinary();
        return row == body.size() - 1
                && !shape.isAnchored()
                && shape.departures() > 0
                && body.size() - notOrdinary.cardinality() > 1
                && amounts.stream().anyMatch(column -> {
                    long sum = column.sum(notOrdinary);
                    return Math.abs(column.units()[row] - sum) < Math.abs(sum) / NEAR;
                });
    }

    private void refuseChance() {
        int row = ChanceSums.find(amounts, shapes, found).orElse(-1);
        boolean isNamedAsBalance = row >= 0 && balanceRows.get(row) && areTwins(balanceRows.nextSetBit(0), row);
        if (row >= 0 && !isNamedAsBalance) {
            throw reading.error(
                    Code.AMBIGUOUS_FILE,
                    body.rowNumber(row),
                    body.row(row).quoted() + " may be a total or a balance, or a fee whose amount fits by chance."
                            + " Keep every row with " + OptionName.footerRows(0)
                            + ", or write Total or Balance in the row to leave it out.");
        }
    }

    private void doubtTheBalances() {
        if (opening != null && closing != null && amounts.size() == 1) {
            BigDecimal gap = closing.subtract(opening).subtract(amounts.get(0).total(found));
            if (gap.signum() != 0) {
                doubts.add("the opening balance and the rows do not come to the closing balance: a gap of "
                        + gap.toPlainString() + ".");
            }
        }
    }

    private void doubtTheLastRow() {
        int last = body.size() - 1;
        BitSet others = (BitSet) found.clone();
        others.set(last);
        boolean fewForDated = last < 3 && shapes.of(last).isAnchored();
        if (!found.get(last)
                && last > 1
                && !fewForDated
                && amounts.stream().anyMatch(column -> holdsASum(column, last, others, edges.get(last)))) {
            doubts.add("kept row " + body.rowNumber(last) + ", which is like the others although it holds their sum: "
                    + body.row(last).quoted() + ". If it is a total, skip it with "
                    + OptionName.footerRows(body.footerRows() + 1) + ".");
        }
    }

    /** One such row may be chance. Several that reach into the second half of the table hardly are. */
    private void doubtTheGroups() {
        amounts.stream()
                .map(column -> column.groupSums(found))
                .filter(rows -> rows.cardinality() > 1 && 2 * rows.length() > body.size())
                .findFirst()
                .ifPresent(rows -> doubts.add("kept "
                        + Wording.some(
                                "row", rows.stream().mapToObj(body::rowNumber).toList())
                        + ", which are like the others although each holds the sum of the rows since the last."
                        + " If they are subtotals, filter them out."));
    }

    BitSet rows() {
        return found;
    }

    /** Several accounts in one table have no one pair of balances. */
    List<Balances> balances() {
        boolean several = found.stream()
                .filter(row -> !balanceRows.get(row))
                .limit(ROWS_COMPARED)
                .anyMatch(row -> shapes.of(row).label().mentionsOpening()
                        && shapes.of(row).label().isOpeningOrClosing());
        return several || (opening == null && closing == null)
                ? List.of()
                : List.of(new Balances(null, null, opening, closing, null));
    }

    void report() {
        found.stream()
                .limit(MOST_SHOWN)
                .forEach(row -> reading.notice("skipped row " + body.rowNumber(row) + ", " + role(row) + ": "
                        + body.row(row).quoted() + "."));
        if (found.cardinality() > MOST_SHOWN) {
            reading.notice("skipped " + (found.cardinality() - MOST_SHOWN) + " more totals, balances and headings.");
        }
        doubts.forEach(reading::notice);
    }

    private String role(int row) {
        if (balanceRows.get(row) || shapes.of(row).label().mentionsBalance()) {
            return "a balance";
        }
        return row >= end ? "a footer" : hasAmount(row) ? "a total" : "a heading";
    }
}
