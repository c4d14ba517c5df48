package dev.tieout.close;

import static java.util.Objects.requireNonNull;

import dev.tieout.match.ColumnPair;
import dev.tieout.reconcile.Adjustment;
import dev.tieout.reconcile.Reconciliation;
import dev.tieout.reconcile.Totals;
import dev.tieout.reconcile.internal.CarryForward;
import dev.tieout.reconcile.internal.Snapshot;
import dev.tieout.table.ColumnType;
import dev.tieout.table.Row;
import dev.tieout.table.Table;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What an auditor expects of a close: the proof of each side, and the way from the bank's balance to the books'. Source1
 * is the books and source2 the bank. Immutable.
 */
public final class CloseStatement {
    private final CloseTerms terms;
    private final Reconciliation reconciliation;
    private final SortedMap<String, Figures> byCurrency = new TreeMap<>();
    private final UnaryOperator<String> currencyOf;

    /** One currency's totals, under the names of the bridge's columns and a few more. */
    private static final class Figures {
        private final Map<String, BigDecimal> amounts = new HashMap<>();

        BigDecimal get(String name) {
            return amounts.getOrDefault(name, BigDecimal.ZERO);
        }

        BigDecimal ofSide(String name, int side) {
            return get(name + "_" + (side + 1));
        }

        @Nullable
        BigDecimal balance(String name, int side) {
            return amounts.get(name + "_" + (side + 1));
        }

        BigDecimal ofPeriod(int side) {
            return get("SOURCE" + (side + 1)).subtract(ofSide("BROUGHT", side));
        }

        BigDecimal outstanding(int side) {
            return ofSide("OPEN", side).add(ofSide("KNOWN_EXCEPTION", side));
        }

        BigDecimal resolved() {
            return ofSide("RESOLVED", 0).subtract(ofSide("RESOLVED", 1));
        }

        /** What stays between the balances once this period's rows are no longer listed. */
        BigDecimal settled() {
            return get("EARLIER").add(resolved()).add(get("ABSORBED")).subtract(get("UNEXPLAINED"));
        }

        BigDecimal worksOutAt() {
            return ofSide("CLOSING", 1)
                    .add(outstanding(0))
                    .subtract(outstanding(1))
                    .add(settled());
        }

        BigDecimal difference() {
            return ofSide("CLOSING", 0).subtract(worksOutAt());
        }

        @Nullable
        BigDecimal knownDifference() {
            return balance("CLOSING", 0) == null || balance("CLOSING", 1) == null ? null : difference();
        }
    }

    CloseStatement(CloseTerms terms, Reconciliation reconciliation) {
        this.terms = terms;
        this.reconciliation = reconciliation;
        Totals totals = reconciliation.totals();
        ColumnPair currency = reconciliation.roles().currency().orElse(null);
        Table bridge = currency == null ? totals.figures() : totals.by(currency.source1(), currency.source2());
        Function<Row, String> keyOf = row -> Snapshot.currencyKey(
                currency == null ? null : row.text(bridge.columnNames().get(0)));
        Set<String> named = Stream.concat(
                        bridge.rows().stream().map(keyOf),
                        Stream.of(terms.opening(), terms.closing())
                                .flatMap(both -> Stream.of(both.source1(), both.source2()))
                                .flatMap(amounts -> amounts.keySet().stream()))
                .filter(key -> !key.isEmpty())
                .collect(Collectors.toSet());
        this.currencyOf = key -> named.size() == 1 ? named.iterator().next() : key;
        for (Row row : bridge.rows()) {
            bridge.columnNames().stream()
                    .skip(currency == null ? 0 : 1)
                    .forEach(name -> add(name, Map.of(keyOf.apply(row), requireNonNull(row.number(name)))));
        }
        Snapshot rows = Snapshot.of(reconciliation);
        List<Map<String, BigDecimal>> brought = CarryForward.totals(
                reconciliation,
                rows.withRemainders(terms.broughtForward()).stream()
                        .mapToInt(rows::find)
                        .filter(row -> row >= 0));
        for (int side = 0; side < 2; side++) {
            add("OPENING_" + (side + 1), signed(side, terms.opening().side(side)));
            add("CLOSING_" + (side + 1), signed(side, terms.closing().side(side)));
            add("BROUGHT_" + (side + 1), brought.get(side));
        }
        add("EARLIER", terms.settledBefore());
        if (byCurrency.isEmpty()) {
            byCurrency.put("", new Figures());
        }
        if (terms.basis().filter(CloseTerms.Basis::proved).isPresent()) {
            // A currency that is new to the account opens at nothing.
            byCurrency
                    .values()
                    .forEach(figures -> Stream.of("OPENING_1", "OPENING_2")
                            .forEach(name -> figures.amounts.putIfAbsent(name, BigDecimal.ZERO)));
        }
    }

    /** Turns a source's balances to the sign that its rows count with, or back. */
    private Map<String, BigDecimal> signed(int side, Map<String, BigDecimal> balances) {
        Map<String, BigDecimal> signed = new TreeMap<>(balances);
        if (Snapshot.of(reconciliation).negatedSide() == side) {
            signed.replaceAll((currency, amount) -> amount.negate());
        }
        return signed;
    }

    private void add(String name, Map<String, BigDecimal> amounts) {
        amounts.forEach((key, amount) -> byCurrency
                .computeIfAbsent(currencyOf.apply(key), unused -> new Figures())
                .amounts
                .merge(name, amount, BigDecimal::add));
    }

    /** Returns what keeps the close from being prepared, a sentence each. Outstanding rows do not. */
    public List<String> faults() {
        List<String> faults = new ArrayList<>();
        byCurrency.forEach((currency, figures) -> {
            int known = faults.size();
            for (int side = 0; side < 2; side++) {
                String whose = "source" + (side + 1) + (currency.isEmpty() ? "" : " in " + currency);
                BigDecimal opening = figures.balance("OPENING", side);
                BigDecimal closing = figures.balance("CLOSING", side);
                if (opening == null || closing == null) {
                    faults.add("The " + (opening == null ? "opening" : "closing") + " balance of " + whose
                            + " is not known.");
                } else if (opening.add(figures.ofPeriod(side)).compareTo(closing) != 0) {
                    faults.add("The proof of " + whose + " is "
                            + closing.subtract(opening)
                                    .subtract(figures.ofPeriod(side))
                                    .abs()
                                    .toPlainString() + " out: " + opening.toPlainString() + " and rows of "
                            + figures.ofPeriod(side).toPlainString() + " do not give " + closing.toPlainString() + ".");
                }
            }
            BigDecimal atOpening = figures.difference().subtract(figures.get("UNEXPLAINED"));
            if (faults.size() == known && atOpening.signum() != 0) {
                faults.add("The opening balances differ by " + (atOpening.toPlainString() + " " + currency).strip()
                        + " more than the rows brought forward explain.");
            }
        });
        faults.addAll(new TreeMap<>(terms.doubts()).values());
        if (terms.basis().filter(basis -> !basis.proved()).isPresent()) {
            faults.add("The period before has faults of its own. Mend those, and then look at this one again.");
        }
        faults.addAll(RowFaults.of(reconciliation, terms.last()));
        return faults;
    }

    /** Returns what is left of the books' balance once all the statement's lines are counted, for each currency whose balances are known. */
    public Map<String, BigDecimal> difference() {
        return each(Figures::knownDifference);
    }

    /** Returns CURRENCY, SIDE, OPENING, ROWS (the period's own), CLOSING and DIFFERENCE for each side and currency. */
    public Table proof() {
        Table.Builder table =
                Table.builder().column("CURRENCY", ColumnType.TEXT).column("SIDE", ColumnType.TEXT);
        Stream.of("OPENING", "ROWS", "CLOSING", "DIFFERENCE").forEach(name -> table.column(name, ColumnType.NUMBER));
        byCurrency.forEach((currency, figures) -> IntStream.of(0, 1).forEach(side -> {
            BigDecimal opening = figures.balance("OPENING", side);
            BigDecimal closing = figures.balance("CLOSING", side);
            table.row(
                    orNull(currency),
                    "source" + (side + 1),
                    opening,
                    figures.ofPeriod(side),
                    closing,
                    opening == null || closing == null
                            ? null
                            : closing.subtract(opening).subtract(figures.ofPeriod(side)));
        }));
        return table.build();
    }

    /**
     * Returns the Open rows and Known Exceptions: ID, SIDE, STATUS, REFERENCE (the first condition's column), DATE, AGE_DAYS,
     * AMOUNT, CURRENCY and NOTE. The age is that on the period's last day. It runs from the row's own date, or else from the
     * end of the period in which the row came.
     */
    public Table outstanding() {
        return OutstandingRows.of(terms, reconciliation, currencyOf);
    }

    /** Returns LINE, AMOUNT and CURRENCY, from the bank's balance to the books' and the difference, for each currency. */
    public Table toTable() {
        Table.Builder table = Table.builder()
                .column("LINE", ColumnType.TEXT)
                .column("AMOUNT", ColumnType.NUMBER)
                .column("CURRENCY", ColumnType.TEXT);
        byCurrency.forEach((currency, figures) -> {
            Map<String, BigDecimal> settled = new LinkedHashMap<>();
            Arrays.stream(Adjustment.values())
                    .forEach(kind -> settled.put("Adjustments: " + kind.label(), figures.get(kind.name())));
            settled.put("Differences within tolerance", figures.get("TOLERANCE"));
            settled.put("Resolved rows", figures.resolved());
            settled.put("Left by earlier periods", figures.get("EARLIER"));
            settled.values().removeIf(amount -> amount.signum() == 0);
            table.row("Balance per bank", figures.balance("CLOSING", 1), orNull(currency));
            table.row("Outstanding in the books", figures.outstanding(0), orNull(currency));
            table.row("Outstanding at the bank", figures.outstanding(1).negate(), orNull(currency));
            settled.forEach((line, amount) -> table.row(line, amount, orNull(currency)));
            table.row("Balance per books", figures.balance("CLOSING", 0), orNull(currency));
            table.row("Difference", figures.knownDifference(), orNull(currency));
        });
        return table.build();
    }

    /** Returns each side's closing balances. One that was never given is worked out from the opening one, if that was. */
    SideAmounts closing() {
        return SideAmounts.of(side -> signed(side, each(figures -> {
            BigDecimal opening = figures.balance("OPENING", side);
            BigDecimal closing = figures.balance("CLOSING", side);
            return closing != null || opening == null ? closing : opening.add(figures.ofPeriod(side));
        })));
    }

    int currencyCount() {
        return byCurrency.size();
    }

    Map<String, BigDecimal> settled() {
        Map<String, BigDecimal> settled = each(Figures::settled);
        settled.values().removeIf(amount -> amount.signum() == 0);
        return settled;
    }

    private Map<String, BigDecimal> each(Function<Figures, @Nullable BigDecimal> figure) {
        Map<String, BigDecimal> amounts = new TreeMap<>();
        byCurrency.forEach((currency, figures) ->
                Optional.ofNullable(figure.apply(figures)).ifPresent(amount -> amounts.put(currency, amount)));
        return amounts;
    }

    static @Nullable String orNull(String text) {
        return text.isEmpty() ? null : text;
    }

    @Override
    public String toString() {
        Table outstanding = outstanding();
        return toTable()
                + (outstanding.rowCount() == 0 ? "" : "\n\nOutstanding:\n" + outstanding)
                + faults().stream().map(fault -> "\n" + fault).collect(Collectors.joining());
    }
}
