package dev.tieout.reconcile.internal;

import dev.tieout.match.ColumnPair;
import dev.tieout.match.ColumnRoles;
import dev.tieout.match.Condition;
import dev.tieout.match.MatchSpec;
import dev.tieout.match.Pass;
import dev.tieout.match.Tolerance;
import dev.tieout.match.internal.Pairing;
import dev.tieout.table.ColumnType;
import dev.tieout.table.TieoutException;
import dev.tieout.table.TieoutException.Code;
import dev.tieout.table.internal.column.Aligned;
import dev.tieout.table.internal.column.Column;
import dev.tieout.table.internal.column.ColumnTable;
import dev.tieout.table.internal.column.Numbers;
import dev.tieout.table.internal.column.TextColumn;
import dev.tieout.table.internal.column.WordColumn;
import dev.tieout.table.internal.text.Names;
import java.util.Currency;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The one place that tells the amount, the currency and the date where the spec does not. In doubt there is none. */
public final class RoleInference {
    private static final int VALUES_SAMPLED = 1_000;
    private static final Pattern WORD_BREAK = Pattern.compile("[^\\p{L}#]+|(?<=\\p{Ll})(?=\\p{Lu})");
    private static final Pattern IDENTIFIER = Pattern.compile(
            "id|no|nr|num|number|#|key|code|ref|reference|account|acct|sku|zip|year|month|period|date|rate|percent|pct");
    private static final Pattern AMOUNT = Pattern.compile(".*amount|amt|.*total|gross|net|balance|debit|credit");
    private static final Pattern CURRENCY =
            Pattern.compile(".*currency.*|ccy|curr?|waers|währung|devise|moeda|moneda|valuta");
    private static final Pattern SIGN = Pattern.compile("\\p{Lu}{0,2}\\p{Sc}");

    private final List<ColumnTable> tables;
    private final MatchSpec spec;
    private final List<Condition> conditions;

    public RoleInference(ColumnTable left, ColumnTable right, MatchSpec spec) {
        this.tables = List.of(left, right);
        this.spec = spec;
        this.conditions = spec.passes().stream()
                .flatMap(pass -> pass.conditions().stream())
                .filter(condition -> !condition.isInside())
                .toList();
    }

    /** Loaded only when a column's name leaves it open, because reading the JDK's list is slow. */
    private static final class Iso4217 {
        static final Set<String> CODES = Currency.getAvailableCurrencies().stream()
                .map(Currency::getCurrencyCode)
                .collect(Collectors.toUnmodifiableSet());
    }

    /** Returns the spec's roles as the tables spell them, and refuses columns that cannot play them. */
    public ColumnRoles declared() {
        ColumnRoles roles = new ColumnRoles(
                spec.roles().amount().map(this::resolved),
                spec.roles().currency().map(this::resolved),
                spec.roles().date().map(this::resolved));
        for (int side = 0; side < 2; side++) {
            if (roles.amount().isPresent()) {
                String name = nameIn(side, roles.amount().get());
                Numbers.finite(tables.get(side), name);
            }
            Column dates = roles.date().isEmpty()
                    ? null
                    : tables.get(side).column(nameIn(side, roles.date().get()));
            if (dates != null && dates.hasValues() && !dates.type().isTemporal()) {
                throw new TieoutException(
                        Code.TYPE_MISMATCH,
                        "The date column "
                                + Names.quote(nameIn(side, roles.date().get())) + " of source" + (side + 1) + " is "
                                + dates.type() + "."
                                + Aligned.stranger(dates, ColumnType.DATE, tables.get(side)::placeOf));
            }
        }
        return roles;
    }

    public ColumnRoles roles() {
        ColumnRoles declared = declared();
        return new ColumnRoles(
                declared.amount().or(this::amount),
                declared.currency().or(this::currency),
                declared.date().or(this::date));
    }

    /** Returns some of the spec's passes as they are run: with the currency named, if one of them keeps to it. */
    MatchSpec toRun(List<Pass> passes) {
        MatchSpec plain = MatchSpec.of(passes);
        return passes.stream().noneMatch(Pairing::keepsToOneCurrency)
                ? plain
                : spec.roles()
                        .currency()
                        .map(this::resolved)
                        .or(this::currency)
                        .map(columns -> plain.withCurrency(columns.source1(), columns.source2()))
                        .orElse(plain);
    }

    /** Prefers what a pass adds up, then a name like an amount's, then a tolerance, then decimals. */
    private Optional<ColumnPair> amount() {
        List<Condition> figures = conditions.stream()
                .filter(condition -> names(condition).noneMatch(RoleInference::namesIdentifier))
                .toList();
        return Stream.of(
                        spec.passes().stream()
                                .flatMap(pass -> pass.mode() instanceof Pass.Mode.Groups groups
                                        ? pass.conditions().stream().filter(groups::mayTotal)
                                        : pass.amount().stream()),
                        figures.stream().filter(condition -> names(condition).anyMatch(name -> hasWord(name, AMOUNT))),
                        figures.stream()
                                .filter(condition -> (!condition.isExact() || condition.isNegated())
                                        && !(condition.tolerance() instanceof Tolerance.Ignoring)),
                        figures.stream().filter(condition -> columns(condition).anyMatch(RoleInference::hasFractions)))
                .flatMap(Function.identity())
                .filter(condition ->
                        columns(condition).anyMatch(column -> column.type().isNumeric())
                                && columns(condition).allMatch(RoleInference::canBeAdded))
                .findFirst()
                .map(this::resolved);
    }

    /** Returns the conditions that compare two columns across the sources, in the order of their passes. */
    List<Condition> comparisonsOf(ColumnPair columns) {
        return spec.passes().stream()
                .filter(pass -> !(pass.mode() instanceof Pass.Mode.Reversals))
                .flatMap(pass -> pass.comparisons().stream())
                .filter(condition ->
                        !condition.isInside() && resolved(condition).equals(columns))
                .toList();
    }

    /** Returns the side whose amounts have the opposite sign, or -1. The first pass that compares them decides. */
    public int negatedSide(ColumnPair amount) {
        return comparisonsOf(amount).stream()
                .findFirst()
                .filter(Condition::isNegated)
                .map(condition -> condition.relation() == Condition.Relation.SOURCE1_NEGATED ? 0 : 1)
                .orElse(-1);
    }

    /** Returns one side's amounts with the sign that they count with. It refuses NaN and the infinities. */
    WordColumn signedAmounts(ColumnPair amount, int side) {
        WordColumn written = Numbers.finite(tables.get(side), nameIn(side, amount));
        return negatedSide(amount) == side ? Numbers.negated(written) : written;
    }

    /** Looks in the spec, and then for one such column on each side. */
    private Optional<ColumnPair> currency() {
        List<String> left = currencyColumns(0);
        List<String> right = currencyColumns(1);
        return conditions.stream()
                .map(this::resolved)
                .filter(pair -> left.contains(pair.source1()) || right.contains(pair.source2()))
                .findFirst()
                .or(() -> left.size() == 1
                                && right.size() == 1
                                && tables.get(0).columnType(left.get(0))
                                        == tables.get(1).columnType(right.get(0))
                        ? Optional.of(new ColumnPair(left.get(0), right.get(0)))
                        : Optional.empty());
    }

    private Optional<ColumnPair> date() {
        return conditions.stream()
                .filter(condition -> columns(condition)
                                .anyMatch(column -> column.type().isTemporal())
                        && columns(condition).allMatch(column -> column.type().isTemporal() || !column.hasValues()))
                .findFirst()
                .map(this::resolved);
    }

    /** Returns a column that looks like an amount, for a suggestion's sake where no column has that role. */
    public Optional<String> likelyAmount(int side) {
        ColumnTable table = tables.get(side);
        return Stream.of(
                        table.columnNames().stream().filter(name -> hasWord(name, AMOUNT)),
                        table.columnNames().stream()
                                .filter(name -> table.column(name) instanceof WordColumn words
                                        && (words.scale() > 0 || words.type() == ColumnType.FLOAT)),
                        conditions.stream().skip(1).map(condition -> nameIn(side, resolved(condition))))
                .flatMap(Function.identity())
                .filter(name -> table.columnType(name).isNumeric() && !namesIdentifier(name) && !holdsYears(side, name))
                .findFirst();
    }

    /** Tells whether a column holds money, but is not the amount. */
    boolean isFurtherAmount(int side, String name) {
        return (hasWord(name, AMOUNT) || hasFractions(tables.get(side).column(name)))
                && roles().amount()
                        .filter(amount -> nameIn(side, amount).equals(name))
                        .isEmpty();
    }

    /** Tells whether a column is not named like an amount and has only whole numbers that could be years. */
    public boolean holdsYears(int side, String name) {
        return tables.get(side).column(name) instanceof WordColumn numbers
                && numbers.type() == ColumnType.NUMBER
                && numbers.scale() == 0
                && numbers.isNarrow()
                && numbers.hasValues()
                && !hasWord(name, AMOUNT)
                && IntStream.range(0, numbers.size())
                        .allMatch(row ->
                                numbers.isNull(row) || (numbers.longs()[row] >= 1800 && numbers.longs()[row] <= 2100));
    }

    /** Returns the columns of one source that hold currencies, by their names or their values. */
    public List<String> currencyColumns(int side) {
        ColumnTable table = tables.get(side);
        return table.columnNames().stream()
                .filter(name -> (hasWord(name, CURRENCY)
                                && !hasWord(name, AMOUNT)
                                && !hasFractions(table.column(name))
                                && !table.columnType(name).isTemporal())
                        || holdsCurrencies(table.column(name)))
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
        return 2 * sample.stream().filter(RoleInference::isCurrency).count() > sample.size();
    }

    private static boolean isCurrency(String text) {
        return text.length() <= 3
                && (SIGN.matcher(text).matches() || (text.length() == 3 && Iso4217.CODES.contains(text)));
    }

    /** "Account balance" is an amount, but "Credit note no" is not. */
    static boolean namesIdentifier(String name) {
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
        ColumnPair spelled = resolved(condition);
        return Stream.of(spelled.source1(), spelled.source2());
    }

    private Stream<Column> columns(Condition condition) {
        return Stream.of(
                tables.get(0).column(condition.source1(), "source1"),
                tables.get(1).column(condition.source2(), "source2"));
    }

    public ColumnPair resolved(Condition condition) {
        return resolved(new ColumnPair(condition.source1(), condition.source2()));
    }

    /** Returns columns as their tables spell them. */
    public ColumnPair resolved(ColumnPair written) {
        List<String> left = tables.get(0).columnNames();
        List<String> right = tables.get(1).columnNames();
        return new ColumnPair(
                left.get(Names.resolve(left, written.source1(), "source1")),
                right.get(Names.resolve(right, written.source2(), "source2")));
    }

    public static String nameIn(int side, ColumnPair columns) {
        return side == 0 ? columns.source1() : columns.source2();
    }
}
