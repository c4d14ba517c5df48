package dev.tieout.reconcile;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tieout.match.MatchSpec;
import dev.tieout.match.Reason;
import dev.tieout.match.Tolerance;
import dev.tieout.table.ColumnType;
import dev.tieout.table.Table;
import dev.tieout.table.internal.spec.Lists;
import dev.tieout.testing.ExternalData;
import dev.tieout.testing.Tables;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class SuggestionsTest {
    private static final String HEADER = "Text, Amount:NUMBER, Day:DATE, Currency";
    private static final String SHORT = "Text, Amount:NUMBER";
    private static final MatchSpec SPEC = MatchSpec.on("Text").and("Amount");

    private static List<Suggestion> suggestions(Table left, Table right, MatchSpec spec) {
        return Reconciliation.of(left, right, spec).suggestions();
    }

    /** Two rows that a key keeps apart. */
    private static List<Suggestion> between(String left, String right) {
        String header = "Side:BOOLEAN, " + HEADER;
        return suggestions(
                Tables.of(header, "true, " + left),
                Tables.of(header, "false, " + right),
                MatchSpec.on("Side").and("Amount"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            , 10,,                | , 10.00,,             | the same amount
            , 10,,                | , -10,,               | the same amount with the sign flipped
            , 1234,,              | , 1324,,              | two digits swapped in 1234 and 1324
            INV-004711, 99,,      | Paid_4711, 100,,      | amounts 1 apart; both mention 4711; similar text
            4711, 12,,            | 4711, -21,,           | but amounts 33 apart; both mention 4711; similar text
            471100, 5,,           | 741100, 5,,           | the same amount; two digits swapped in 471100 and 741100; similar text
            Müller, 5,,           | MULLER_Ltd, 5,,       | the same amount; similar text: MULLER
            Linen, 5,,            | Rubber, 5,,           | the same amount
            , 5, 2026-05-01,      | , 5, 2026-05-01,      | the same amount; the same day
            , 5, 2026-05-01, EUR  | , 5, 2026-06-01, USD  | the same amount; but 31 days apart; but the currencies are EUR and USD
            """)
    void theEvidenceIsPutIntoWords(String left, String right, String evidence) {
        assertThat(String.join("; ", between(left, right).get(0).evidence())).isEqualTo(evidence);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            x, 123.45,,             | y, 123.45,,              | x, 100,,            | y, 100,,
            a_471123, 90,,          | b_471123, 95,,           | Alder_99, 90,,      | Birch_99, 95,,
            , 5, 2026-05-01,        | , 5, 2026-05-02,         | , 5, 2026-05-01,    | , 5, 2026-09-01,
            x, 5,, EUR              | y, 5,, EUR               | x, 55.5,, EUR       | y, 55.5,, USD
            """)
    void rarerAgreementScoresHigher(String left, String right, String weakerLeft, String weakerRight) {
        assertThat(between(left, right).get(0).score())
                .isGreaterThan(between(weakerLeft, weakerRight).get(0).score());
    }

    @Test
    void aWeakPairIsNotOffered() {
        assertThat(between("Rent, 5, 2026-05-01,", "Fuel, 900, 2026-05-01,")).isEmpty();
        assertThat(between("Acme_cheque, -250,,", "Acme_receipt, 1200,,")).isEmpty();
    }

    @Test
    void oneShortNumberInCommonProvesLittle() {
        assertThat(between("Garden_chair_99_teak,,,", "Printer_ink_99_cyan,,,")).allMatch(pair -> pair.score() < 0.2);
    }

    @Test
    void equalRivalsShareTheScoreAndARowIsOfferedThree() {
        Table payment = Tables.of(SHORT, "paid_471123, 100.25");
        IntFunction<List<Suggestion>> among = rivals -> suggestions(
                Tables.of(SHORT, Collections.nCopies(rivals, "471123, 100.25").toArray(String[]::new)), payment, SPEC);

        assertThat(among.apply(1).get(0).score()).isGreaterThan(0.99);
        assertThat(among.apply(2)).hasSize(2).allMatch(pair -> pair.score() > 0.45 && pair.score() <= 0.5);
        assertThat(among.apply(5)).hasSize(3);
    }

    @Test
    void aYearIsNoAmount() {
        String header = "Title, Published:NUMBER";

        assertThat(suggestions(
                                Tables.of(header, "Query_planning, 1999"),
                                Tables.of(header, "On_query_planning, 1999"),
                                MatchSpec.on("Title").and("Published"))
                        .get(0)
                        .evidence())
                .noneMatch(phrase -> phrase.contains("amount"));
    }

    @Test
    void aDescriptionThatNamesTwoInvoicesIsASet() {
        Reconciliation result = Reconciliation.of(
                Tables.of(SHORT, "INV-1041, 300", "INV-1057, 450.50", "INV-1060, 20"),
                Tables.of(SHORT, "invoices_1041_and_1057, 750.50"),
                SPEC);

        assertThat(result.suggestions().get(0))
                .hasToString(
                        "Rows 1, 2 and 4, score 0.99: the totals are the same; row 4 and the others mention 1041, 1057");
        assertThat(result.accept(result.suggestions().get(0)).rowsOfMatch(1)).containsExactly(1L, 2L, 4L);
    }

    @Test
    void aFitThatCouldBeChanceIsSuggested() {
        Table invoices = Tables.of(
                SHORT,
                IntStream.range(0, 30).mapToObj(i -> "A, " + (1000 + i * i)).toArray(String[]::new));
        Reconciliation result = Reconciliation.of(
                invoices, Tables.of(SHORT, "A, 2005"), MatchSpec.on("Text").andSubsets("Amount", 2));

        assertThat(result.explain(31).reason()).isEqualTo(Reason.CHANCE);
        assertThat(result.suggestions()).extracting(Suggestion::ids).contains(List.of(2L, 3L, 31L));
    }

    /** Fifty rows lie between the two in amount, so only a shared clue brings them together. */
    @ParameterizedTest
    @CsvSource({
        "R47110, 100, R47110, 200",
        "471100, 100, 741100, 101",
        "Marchant, 100, MARCHA, 101",
        "one, 120.17, two, 210.17"
    })
    void rowsMeetThroughAClueAmongManyOthers(String text, BigDecimal amount, String otherText, String otherAmount) {
        Function<String, Table> among = row -> Tables.of(
                SHORT,
                Stream.concat(
                                Stream.of(row),
                                IntStream.rangeClosed(1, 50).mapToObj(i -> ", " + amount.add(BigDecimal.valueOf(i, 2))))
                        .toArray(String[]::new));

        assertThat(suggestions(
                        among.apply(text + ", " + amount),
                        among.apply(otherText + ", " + otherAmount),
                        SPEC.then(SPEC.nullsMatch())))
                .extracting(Suggestion::ids)
                .contains(List.of(1L, 52L));
    }

    @Test
    void amongEqualAmountsEachRowMeetsThoseNearestInTime() {
        int rows = 1100;
        IntFunction<Table> weekly = shift -> Tables.of(
                "Amount:NUMBER, Day:DATE",
                IntStream.range(0, rows)
                        .mapToObj(i -> "9.50, " + LocalDate.EPOCH.plusDays(7L * (i * 7 % rows) + shift))
                        .toArray(String[]::new));

        assertThat(suggestions(
                                weekly.apply(0),
                                weekly.apply(1),
                                MatchSpec.on("Day").and("Amount"))
                        .subList(0, rows))
                .allMatch(pair -> pair.source2Id() == pair.source1Id() + rows);
    }

    @Property(tries = 50, seed = "20")
    void theOrderOfRowsChangesNothing(@ForAll long seed) {
        Random random = new Random(seed);
        List<List<String>> sides = Stream.of("a", "b")
                .map(side -> Stream.generate(() -> side + "_" + (1000 + random.nextInt(12)) + "_"
                                + (1000 + random.nextInt(12)) + ", " + random.nextInt(9))
                        .limit(20)
                        .distinct()
                        .collect(Collectors.toList()))
                .toList();
        Supplier<List<String>> described = () -> {
            sides.forEach(rows -> Collections.shuffle(rows, random));
            List<String> all = Lists.plus(sides.get(0), sides.get(1));
            return suggestions(
                            Tables.of(SHORT, sides.get(0).toArray(String[]::new)),
                            Tables.of(SHORT, sides.get(1).toArray(String[]::new)),
                            SPEC)
                    .stream()
                    .map(found -> found.score() + " "
                            + found.ids().stream()
                                    .map(id -> all.get((int) (id - 1)))
                                    .sorted()
                                    .toList())
                    .toList();
        };

        assertThat(described.get()).isEqualTo(described.get());
    }

    static Stream<Arguments> theAmountIsToldByTheSpecAndThenByItsDecimals() {
        MatchSpec key = MatchSpec.on("No");
        return Stream.of(
                Arguments.of(key.andSums("Count"), "1"),
                Arguments.of(key.and("Whole", Tolerance.within(1)), "2"),
                Arguments.of(key.and("Whole"), "0.5"));
    }

    @ParameterizedTest
    @MethodSource
    void theAmountIsToldByTheSpecAndThenByItsDecimals(MatchSpec spec, String gap) {
        String header = "No:NUMBER, Count:NUMBER, Whole:NUMBER, Price:NUMBER";

        assertThat(suggestions(
                                Tables.of(header, "47110, 1000, 1000, 1000.0"),
                                Tables.of(header, "74110, 1001, 1002, 1000.5"),
                                spec)
                        .get(0)
                        .evidence())
                .startsWith("amounts " + gap + " apart");
    }

    @ParameterizedTest
    @ValueSource(strings = {"NUMBER", "FLOAT"})
    void aLaterKeyOrAFloatIsTheAmountWhenNothingElseIs(String type) {
        String header = "No:NUMBER, Sum:" + type;
        MatchSpec spec =
                type.equals("FLOAT") ? MatchSpec.on("No") : MatchSpec.on("No").and("Sum");

        assertThat(suggestions(Tables.of(header, "10, 500"), Tables.of(header, "20, 500"), spec)
                        .get(0)
                        .evidence())
                .containsExactly("the same amount");
    }

    /** The cosine of TF-IDF over character trigrams ranks the true partner first for 73.2% of these pairs. */
    @Test
    void productTitlesFindTheirLabelledPartners() throws IOException {
        Path folder = ExternalData.path("data/linking");
        Map<String, Long> ids = new HashMap<>();
        List<Table> tables = new ArrayList<>();
        for (String source : List.of("amazon", "google")) {
            Table.Builder titles = Table.builder().column("Title", ColumnType.TEXT);
            for (String[] cells : cellsOf(folder.resolve(source + ".csv"))) {
                ids.put(source + cells[0], ids.size() + 1L);
                titles.row(cells[1]);
            }
            tables.add(titles.build());
        }
        Reconciliation result = Reconciliation.of(tables.get(0), tables.get(1), MatchSpec.on("Title"));
        Map<Long, Long> first = new HashMap<>();
        Results.matches(result).forEach(pair -> first.put(pair.get(0), pair.get(1)));
        result.suggestions().forEach(pair -> first.putIfAbsent(pair.source1Id(), pair.source2Id()));

        assertThat(cellsOf(folder.resolve("pairs.csv")).stream()
                        .mapToInt(pair ->
                                ids.get("google" + pair[1]).equals(first.get(ids.get("amazon" + pair[0]))) ? 1 : 0)
                        .average()
                        .orElseThrow())
                .isGreaterThan(0.782);
    }

    private static List<String[]> cellsOf(Path file) throws IOException {
        return Files.readAllLines(file).stream()
                .skip(1)
                .map(line -> line.split("#", -1))
                .toList();
    }

    @Test
    void aScoreRunsFromZeroToOne() {
        assertThat(DoubleStream.of(0, 1).mapToObj(score -> new Suggestion(1, 2, score, List.of()).score()))
                .containsExactly(0.0, 1.0);
        assertThatThrownBy(() -> new Suggestion(1, 2, Double.NaN, List.of()))
                .hasMessage("A suggestion's score runs from 0 to 1.");
    }
}
