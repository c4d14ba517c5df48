package dev.tieout.report.internal;

import dev.tieout.match.Condition;
import dev.tieout.match.Pass;
import dev.tieout.match.Tolerance;
import dev.tieout.reconcile.internal.Currencies;
import dev.tieout.reconcile.internal.ReconciliationState;
import dev.tieout.table.internal.column.Column;
import dev.tieout.table.internal.column.ColumnTable;
import dev.tieout.table.internal.column.Numbers;
import dev.tieout.table.internal.column.TextColumn;
import dev.tieout.table.internal.column.WordColumn;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Tells a reconciliation's amount and currency from its spec. In doubt there is no amount. */
final class EvidentColumns {
    private static final int VALUES_SAMPLED = 1_000;
    private static final Pattern WORD_BREAK = Pattern.compile("[^\\p{L}#]+|(?<=\\p{Ll})(?=\\p{Lu})");
    private static final Pattern IDENTIFIER = Pattern.compile(
            "id|no|nr|num|number|#|key|code|ref|reference|account|acct|sku|zip|year|month|period|date|rate|percent|pct");
    private static final Pattern AMOUNT = Pattern.compile(".*amount|amt|.*total|gross|net|balance|debit|credit");
    private static final Pattern CURRENCY =
            Pattern.compile(".*currency.*|ccy|curr?|waers|währung|devise|moeda|moneda|valuta");
    private static final Pattern SIGN = Pattern.compile("\\p{Lu}{0,2}\\p{Sc}");

    private final ReconciliationState state;
    private final List<Condition> summed;
    private final List<Condition> conditions;

    EvidentColumns(ReconciliationState state) {
        List<Pass> passes = state.details().spec().passes();
        this.state = state;
        this.summed = passes.stream().flatMap(pass -> pass.amount().stream()).toList();
        this.conditions =
                passes.stream().flatMap(pass -> pass.conditions().stream()).toList();
    }

    /** Prefers what a pass adds up, then a name like an amount's, then a tolerance, then decimals. */
    Optional<Condition> amount() {
        List<Condition> figures = conditions.stream()
                .filter(condition -> names(condition).noneMatch(EvidentColumns::namesIdentifier))
                .toList();
        return Stream.of(
                        summed.stream(),
                        figures.stream().filter(condition -> names(condition).anyMatch(name -> hasWord(name, AMOUNT))),
                        figures.stream().filter(condition -> !condition.isExact()),
                        figures.stream().filter(condition -> columns(condition).anyMatch(EvidentColumns::hasFractions)))
                .flatMap(Function.identity())
                .filter(condition ->
                        columns(condition).anyMatch(column -> column.type().isNumeric())
                                && columns(condition).allMatch(EvidentColumns::canBeAdded))
                .findFirst()
                .map(this::resolved);
    }

    /** Looks in the spec, and then for one such column on each side. */
    Optional<Condition> currency() {
        List<String> left = currencyColumns(0);
        List<String> right = currencyColumns(1);
        return conditions.stream()
                .map(this::resolved)
                .filter(condition -> left.contains(condition.source1()) || right.contains(condition.source2()))
                .findFirst()
                .or(() -> left.size() == 1
                                && right.size() == 1
                                && state.source1().columnType(left.get(0))
                                        == state.source2().columnType(right.get(0))
                        ? Optional.of(new Condition(left.get(0), right.get(0), Tolerance.exact()))
                        : Optional.empty());
    }

    /** Returns a column with several currencies, other than the one that the totals are split by. */
    Optional<String> mixedCurrencies(@Nullable Condition split) {
        return Stream.of(0, 1)
                .flatMap(side -> currencyColumns(side).stream()
                        .filter(name -> split == null || !name.equals(side == 0 ? split.source1() : split.source2()))
                        .filter(name -> varies(state.inputs().side(side).column(name))))
                .findFirst();
    }

    private List<String> currencyColumns(int side) {
        ColumnTable table = state.inputs().side(side);
        return table.columnNames().stream()
                .filter(name -> holdsCurrencies(table.column(name))
                        || (hasWord(name, CURRENCY) && !hasWord(name, AMOUNT) && !hasFractions(table.column(name))))
                .toList();
    }

    private static boolean holdsCurrencies(Column column) {
        if (!(column instanceof TextColumn texts)) {
            return false;
        }
        List<String> sample = IntStream.range(0, texts.size())
                .filter(row -> !texts.isNull(row))
                .limit(VALUES_SAMPLED)
                .mapToObj(row -> texts.present(row).strip().toUpperCase(Locale.ROOT))
                .toList();
        return 2
                        * sample.stream()
                                .filter(text -> Currencies.isCode(text)
                                        || SIGN.matcher(text).matches())
                                .count()
                > sample.size();
    }

    private static boolean varies(Column column) {
        int first = column.nulls().nextClearBit(0);
        return IntStream.range(first, column.size())
                .anyMatch(row -> !column.isNull(row) && column.compare(row, column, first) != 0);
    }

    /** "Account balance" is an amount, but "Credit note no" is not. */
    private static boolean namesIdentifier(String name) {
        List<String> words = words(name).toList();
        return hasWord(name, IDENTIFIER)
                && !AMOUNT.matcher(words.get(words.size() - 1)).matches();
    }

    private static boolean hasWord(String name, Pattern wanted) {
        return words(name).anyMatch(wanted.asMatchPredicate());
    }

    private static Stream<String> words(String name) {
        return WORD_BREAK.splitAsStream(name).map(word -> word.toLowerCase(Locale.ROOT));
    }

    private static boolean hasFractions(Column column) {
        return column instanceof WordColumn words
                && column.type().isNumeric()
                && (words.scale() >= 2 || !Numbers.allWhole(Numbers.exact(words)));
    }

    private static boolean canBeAdded(Column column) {
        return (column.type().isNumeric() || !column.hasValues())
                && Numbers.notFinite(column).isEmpty();
    }

    private Stream<String> names(Condition condition) {
        Condition spelled = resolved(condition);
        return Stream.of(spelled.source1(), spelled.source2());
    }

    private Stream<Column> columns(Condition condition) {
        return Stream.of(
                state.inputs().left().column(condition.source1()),
                state.inputs().right().column(condition.source2()));
    }

    private Condition resolved(Condition condition) {
        return BridgeChoice.resolved(state, condition.source1(), condition.source2());
    }
}
