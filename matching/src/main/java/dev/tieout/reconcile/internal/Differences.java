package dev.tieout.reconcile.internal;

import dev.tieout.match.ColumnPair;
import dev.tieout.match.ColumnRoles;
import dev.tieout.match.Condition;
import dev.tieout.match.MatchSpec;
import dev.tieout.match.Tolerance;
import dev.tieout.match.internal.Agreement;
import dev.tieout.reconcile.Adjustment;
import dev.tieout.reconcile.HistoryEntry;
import dev.tieout.reconcile.Rule;
import dev.tieout.table.ColumnType;
import dev.tieout.table.Table;
import dev.tieout.table.internal.column.Aligned;
import dev.tieout.table.internal.column.Numbers;
import dev.tieout.table.internal.column.WordColumn;
import dev.tieout.table.internal.job.Job;
import dev.tieout.table.internal.rows.Rows;
import dev.tieout.table.internal.text.Wording;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.IntUnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What each match's two sides differ by in an amount, by currency, and what accounts for that. */
final class Differences {
    /** The kind of a match whose sides agree in every currency. The kinds from 1 are {@link #PARTS}. */
    static final int NONE = 0;

    /** The names of the kinds of difference, as the bridge's columns. */
    static final List<String> PARTS = Stream.of(
                    Stream.of("TOLERANCE"),
                    Arrays.stream(Adjustment.values()).map(Adjustment::name),
                    Stream.of("UNEXPLAINED"))
            .flatMap(Function.identity())
            .toList();

    private static final int TOLERATED = 1;
    private static final int UNEXPLAINED = PARTS.size();
    private static final int ONE_LEFT = 1;
    private static final int ONE_RIGHT = 4;

    private final History log;
    private final Scope scope;
    private final StateArrays states;
    private final ColumnPair amount;
    private final Job job;
    private final List<WordColumn> amounts;
    private final boolean hasCurrency;
    private final Categories currencies;

    /** Each match's total on either side, whatever the currencies. */
    private final Aligned totals;

    private final int[] firstRows;
    /** For each match, a bit for a first row of either source, and the next higher one for a second. */
    private final byte[] shapes;

    private final Map<Integer, SortedMap<Integer, BigDecimal>> ofMixedMatches = new HashMap<>();
    private final Map<Tolerance, Agreement> agreements = new HashMap<>();
    private final IdentityHashMap<Rule, Boolean> comparingRules = new IdentityHashMap<>();
    private final byte[] kinds;

    /**
     * Some matches with all their rows, numbered from 1 up to a last.
     *
     * @param matchId the Match Id that a number stands for
     */
    private record Scope(Inputs inputs, ColumnRoles roles, StateArrays states, int last, IntUnaryOperator matchId) {}

    Differences(ReconciliationState state, ColumnPair written, Job job) {
        this(
                state.log(),
                new Scope(
                        state.inputs(),
                        state.roles(),
                        state.states().flat(),
                        state.states().lastMatchId(),
                        id -> id),
                written,
                job);
    }

    private Differences(History log, Scope scope, ColumnPair written, Job job) {
        Inputs inputs = scope.inputs;
        RoleInference inference = inputs.inference();
        ColumnRoles roles = scope.roles;
        this.log = log;
        this.scope = scope;
        this.states = scope.states;
        this.amount = inference.resolved(written);
        this.job = job;
        this.amounts =
                WordColumn.inOneLayout(List.of(inference.signedAmounts(amount, 0), inference.signedAmounts(amount, 1)));
        this.hasCurrency = roles.currency().isPresent();
        this.currencies = roles.currency()
                .map(columns -> Categories.of(inputs, columns, job))
                .orElseGet(() -> Categories.one(inputs.rowCount()));
        int matches = scope.last + 1;
        this.firstRows = Rows.filled(matches, -1);
        this.shapes = new byte[matches];
        this.kinds = new byte[matches];
        List<WordColumn> ofSides = job.map(
                2,
                states.rowCount(),
                side -> Numbers.totals(amounts.get(side), states.matchIds(), inputs.start(side), matches));
        this.totals = Aligned.sameType(ofSides.get(0), ofSides.get(1));
        survey();
        boolean isTheAmount = roles.amount().equals(Optional.of(amount));
        List<Agreement> tolerances = inference.comparisonsOf(amount).stream()
                .filter(condition ->
                        !condition.isExact() && condition.isNegated() == (inference.negatedSide(amount) >= 0))
                .map(condition -> agreement(condition.tolerance()))
                .toList();
        for (int match : Rows.of(Rows.matching(matches, id -> id > 0 && differs(id), job))) {
            Adjustment adjusted = isTheAmount ? adjustmentOf(match) : null;
            kinds[match] = (byte)
                    (adjusted != null ? kindOf(adjusted) : isTolerated(match, tolerances) ? TOLERATED : UNEXPLAINED);
        }
    }

    /** Returns the differences in the column that has the role of the amount, if one has. */
    static Optional<Differences> of(ReconciliationState state) {
        return state.roles().amount().map(amount -> new Differences(state, amount, state.startJob()));
    }

    /** Looks at these matches alone, which ascend and are numbered from 1. The amount must be known. */
    static Differences among(ReconciliationState state, ColumnRoles roles, int[] matchIds) {
        Job job = state.startJob();
        int[] rows = Arrays.stream(matchIds)
                .flatMap(id -> Arrays.stream(state.states().rowsOf(id)))
                .sorted()
                .toArray();
        StateArrays taken = state.states().take(rows);
        StateArrays renumbered = new StateArrays(
                Arrays.stream(taken.matchIds())
                        .map(id -> Arrays.binarySearch(matchIds, id) + 1)
                        .toArray(),
                taken.copyOfMarkIndexes(),
                taken.marks());
        // A few rows might not show which column is the currency.
        MatchSpec spec = state.details().spec();
        Inputs inputs = state.inputs()
                .take(rows, job)
                .with(roles.currency()
                        .map(columns -> spec.withCurrency(columns.source1(), columns.source2()))
                        .orElse(spec));
        Scope scope = new Scope(inputs, roles, renumbered, matchIds.length, number -> matchIds[number - 1]);
        return new Differences(state.log(), scope, roles.amount().orElseThrow(), job);
    }

    /** Finds each match's first row, the matches of one row against one, and those that hold several currencies. */
    private void survey() {
        int leftCount = scope.inputs.leftCount();
        int[] matchIds = states.matchIds();
        int[] currencyOfRow = currencies.ofRow();
        for (int row = matchIds.length - 1; row >= 0; row--) {
            int match = matchIds[row];
            int one = row < leftCount ? ONE_LEFT : ONE_RIGHT;
            firstRows[match] = row;
            shapes[match] = (byte) (shapes[match] | one | (shapes[match] & one) << 1);
        }
        BitSet mixed = new BitSet();
        for (int row = 0; row < matchIds.length && currencies.count() > 1; row++) {
            if (currencyOfRow[firstRows[matchIds[row]]] != currencyOfRow[row]) {
                mixed.set(matchIds[row]);
            }
        }
        mixed.clear(0);
        for (int row = 0; row < states.rowCount() && !mixed.isEmpty(); row++) {
            if (mixed.get(states.matchId(row))) {
                ofMixedMatches
                        .computeIfAbsent(states.matchId(row), match -> new TreeMap<>())
                        .merge(
                                currencies.ofRow()[row],
                                row < leftCount
                                        ? amounts.get(0).decimal(row)
                                        : amounts.get(1)
                                                .decimal(row - leftCount)
                                                .negate(),
                                BigDecimal::add);
            }
        }
        ofMixedMatches
                .values()
                .forEach(byCurrency -> byCurrency.values().removeIf(difference -> difference.signum() == 0));
    }

    boolean hasMixedMatch() {
        return !ofMixedMatches.isEmpty();
    }

    private boolean isMixed(int match) {
        return !ofMixedMatches.isEmpty() && ofMixedMatches.containsKey(match);
    }

    private boolean differs(int match) {
        return isMixed(match) ? !byCurrency(match).isEmpty() : totals.left().compare(match, totals.right(), match) != 0;
    }

    /** A person adjusted one difference. If the match has another by now, that is not what they approved. */
    private @Nullable HistoryEntry personsAdjustment(int match) {
        HistoryEntry entry = log.adjustmentOf(scope.matchId.applyAsInt(match));
        if (entry == null || entry.effects().adjustment().isEmpty()) {
            return null;
        }
        Map<String, BigDecimal> now = of(match);
        Map<String, BigDecimal> approved = entry.effects().differences();
        boolean same = now.size() == approved.size()
                && approved.entrySet().stream()
                        .allMatch(part ->
                                now.getOrDefault(part.getKey(), BigDecimal.ZERO).compareTo(part.getValue()) == 0);
        return same ? entry : null;
    }

    private @Nullable Adjustment adjustmentOf(int match) {
        HistoryEntry entry = personsAdjustment(match);
        if (entry != null) {
            return entry.effects().adjustment().orElseThrow();
        }
        Rule rule = states.mark(firstRows[match]).rule();
        return rule == null
                ? null
                : rule.adjustment()
                        .filter(allowed -> agreement(allowed.limit()).holds(match, match))
                        .map(Rule.AllowedAdjustment::kind)
                        .orElse(null);
    }

    private boolean isTolerated(int match, List<Agreement> tolerances) {
        if (isMixed(match)) {
            return false;
        }
        for (Agreement tolerance : tolerances) {
            if (tolerance.holds(match, match)) {
                return true;
            }
        }
        Rule rule = states.mark(firstRows[match]).rule();
        return rule != null
                && rule.adjustment().isEmpty()
                && shapes[match] == (ONE_LEFT | ONE_RIGHT)
                && comparingRules.computeIfAbsent(
                        rule, unknown -> RuleComparisons.compares(unknown, amount, scope.inputs));
    }

    private Agreement agreement(Tolerance tolerance) {
        return agreements.computeIfAbsent(
                tolerance,
                limit -> Agreement.of(new Condition(amount.source1(), amount.source2(), limit), totals, job));
    }

    private static int kindOf(Adjustment adjustment) {
        return TOLERATED + 1 + adjustment.ordinal();
    }

    /** Returns {@link #NONE}, or one more than the place of the match's kind among {@link #PARTS}. */
    int kindOf(int match) {
        return kinds[match];
    }

    List<WordColumn> amounts() {
        return amounts;
    }

    /** Returns source1's amount less source2's for each currency in which that is not zero. */
    private SortedMap<Integer, BigDecimal> byCurrency(int match) {
        SortedMap<Integer, BigDecimal> mixed = ofMixedMatches.get(match);
        if (mixed != null) {
            return mixed;
        }
        BigDecimal difference =
                ((WordColumn) totals.left()).decimal(match).subtract(((WordColumn) totals.right()).decimal(match));
        return new TreeMap<>(
                difference.signum() == 0 ? Map.of() : Map.of(currencies.ofRow()[firstRows[match]], difference));
    }

    /** As {@link #byCurrency}, by the currency's name in capitals, which other rows' spellings do not change. */
    Map<String, BigDecimal> of(int match) {
        Map<String, BigDecimal> named = new TreeMap<>();
        byCurrency(match)
                .forEach((currency, difference) -> named.merge(
                        Snapshot.currencyKey(currencies.labels().text(currency)), difference, BigDecimal::add));
        return named;
    }

    /** Tells whether a person's adjustment of a match is in force. */
    boolean isAdjustedByPerson(int match) {
        return kinds[match] != NONE && personsAdjustment(match) != null;
    }

    int[] unexplainedMatches() {
        return Rows.where(kinds.length, match -> kinds[match] == UNEXPLAINED);
    }

    /** Adds up what these matches differ by. Differences of opposite signs do not excuse each other, so their sizes count. */
    Map<String, BigDecimal> sizes(int[] matches) {
        Map<String, BigDecimal> sizes = new TreeMap<>();
        for (int match : matches) {
            of(match).forEach((currency, difference) -> sizes.merge(currency, difference.abs(), BigDecimal::add));
        }
        return sizes;
    }

    Table unexplained() {
        Table.Builder table = columns(hasCurrency);
        for (int match : unexplainedMatches()) {
            addLines(table, match, List.of());
        }
        return table.build();
    }

    Table adjustments() {
        Table.Builder table = adjustmentColumns(hasCurrency);
        for (int match : Rows.where(kinds.length, id -> kinds[id] > TOLERATED && kinds[id] < UNEXPLAINED)) {
            HistoryEntry entry = personsAdjustment(match);
            addLines(
                    table,
                    match,
                    List.of(
                            Adjustment.values()[kinds[match] - TOLERATED - 1].label(),
                            entry == null ? states.mark(firstRows[match]).name() : entry.who(),
                            entry == null ? "" : entry.note()));
        }
        return table.build();
    }

    private void addLines(Table.Builder table, int match, List<String> more) {
        byCurrency(match)
                .forEach((currency, difference) -> table.row(Stream.of(
                                Stream.<@Nullable Object>of(match, difference),
                                Stream.<@Nullable Object>of(currencies.labels().text(currency))
                                        .limit(hasCurrency ? 1 : 0),
                                more.stream().<@Nullable Object>map(text -> text.isEmpty() ? null : text))
                        .flatMap(Function.identity())
                        .toArray()));
    }

    static Table.Builder columns(boolean withCurrency) {
        Table.Builder table =
                Table.builder().column("MATCH_ID", ColumnType.NUMBER).column("DIFFERENCE", ColumnType.NUMBER);
        return withCurrency ? table.column("CURRENCY", ColumnType.TEXT) : table;
    }

    static Table.Builder adjustmentColumns(boolean withCurrency) {
        return columns(withCurrency)
                .column("ADJUSTMENT", ColumnType.TEXT)
                .column("ADJUSTED_BY", ColumnType.TEXT)
                .column("NOTE", ColumnType.TEXT);
    }

    /** Writes "851.50", or "100.00 EUR and -110.00 USD". */
    static String describe(Map<String, BigDecimal> byCurrency) {
        return byCurrency.entrySet().stream()
                .map(part -> (part.getValue().toPlainString() + " " + Wording.printable(part.getKey())).strip())
                .collect(Collectors.joining(" and "));
    }
}
