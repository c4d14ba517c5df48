package dev.tieout.benchmarks;

import dev.tieout.embedded.EmbeddedSource;
import dev.tieout.file.TableFile;
import dev.tieout.match.MatchSpec;
import dev.tieout.publish.Answer;
import dev.tieout.publish.PublishGate;
import dev.tieout.publish.Question;
import dev.tieout.query.QuerySpec;
import dev.tieout.reconcile.Reconciliation;
import dev.tieout.report.Report;
import dev.tieout.source.Source;
import dev.tieout.store.Definitions;
import dev.tieout.table.Table;
import dev.tieout.table.internal.spec.Lists;
import dev.tieout.table.internal.text.Wording;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;

/** Each feature from two exports on disk to its result, through the API and through the command. */
final class FeatureSuite {
    private static final String PASSES = """
            passes:
              - on: [{source1: InvoiceNumber, source2: Memo, inside: source2}, {column: GrossAmount}]
              - on: {column: Customer}
                reversals: {column: GrossAmount}
              - on: {column: Customer}
                subsets: {column: GrossAmount, mostRows: 3}
              - on: [{column: GrossAmount, tolerance: {percent: 1}}, {column: InvoiceDate, tolerance: {days: 3}}]
            """;
    private static final String CROSS_CHECK = """
            SELECT * FROM A WHERE "Status" <> 'Open'; SELECT * FROM B WHERE "Status" <> 'Open';
            #[MATCH] "InvoiceNumber" = "InvoiceNumber", "GrossAmount" = "GrossAmount";
            """;
    private static final String CHECKS = """
            name: Export
            checks:
              - {name: Has a customer, type: not_null, target: {table: A}, columns: Customer}
              - {name: One row each, type: unique, target: {table: A}, columns: InvoiceNumber, severity: warn}
              - {name: Known, type: accepted_values, target: {table: A}, columns: Currency, values: [EUR, USD, GBP]}
              - {name: Taxed, type: rows, target: {table: A}, condition: '"TaxAmount" < "GrossAmount"'}
            """;
    private static final String DIFF = """
            name: Copy
            checks:
              - {name: Same, type: data_diff, target: {table: A}, reference: {table: B}, keys: InvoiceNumber, severity: warn}
            """;
    private static final String MEASURE = """
            name: Sales
            base: {table: A, key: [InvoiceNumber, PostedAt]}
            aggregation: {kind: sum, value: '"GrossAmount"'}
            coverage: {dateColumn: InvoiceDate, days: {first: 2026-01-01, last: 2026-12-31}}
            filters: ['"InvoiceNumber" NOT LIKE ''%00''']
            """;
    private static final String CANDIDATE = """
            SELECT "Currency" AS "Group", SUM("GrossAmount") AS "Value", COUNT(*) AS "Items" FROM A
            WHERE "InvoiceDate" BETWEEN :From AND :To AND "InvoiceNumber" NOT LIKE '%00' GROUP BY "Currency"
            """;
    private static final LocalDate FIRST = LocalDate.of(2026, 1, 1);
    private static final LocalDate LAST = LocalDate.of(2026, 12, 31);

    private record Feature(String name, Consumer<FeatureSuite> api, Function<FeatureSuite, List<String>> command) {}

    private static final List<Feature> FEATURES = List.of(
            new Feature(
                    "four passes for payments",
                    own -> own.match(Definitions.fromYaml(PASSES).spec()),
                    own -> List.of(
                            "match",
                            own.left.toString(),
                            own.right.toString(),
                            "--spec",
                            own.file("passes.yaml", PASSES))),
            new Feature(
                    "a cross-check in SQL",
                    own -> own.onEngine(2, source -> Reconciliation.run(QuerySpec.parse(CROSS_CHECK), source)),
                    own -> own.withTables(2, "run", own.file("cross-check.sql", CROSS_CHECK))),
            suite("four checks of rows", CHECKS, 1),
            suite("a keyed diff in SQL", DIFF, 2),
            new Feature(
                    "a gated answer",
                    own -> own.onEngine(1, FeatureSuite::answer),
                    own -> own.withTables(
                            1,
                            "gate",
                            own.file("sales.sql", CANDIDATE),
                            "--measure",
                            own.file("sales.yaml", MEASURE),
                            "--from",
                            FIRST.toString(),
                            "--to",
                            LAST.toString(),
                            "--by",
                            "Currency")),
            report("csv"),
            report("json"),
            report("html"));

    private final Path folder;
    private final Path left;
    private final Path right;

    private FeatureSuite(Path folder) {
        this.folder = folder;
        this.left = folder.resolve("left.csv");
        this.right = folder.resolve("right.csv");
    }

    /** Prints the time of the first call in this JVM. The arguments are the feature's place and the folder. */
    public static void main(String[] args) throws Exception {
        Timing.Job job = new FeatureSuite(Path.of(args[1])).job(FEATURES.get(Integer.parseInt(args[0])));
        System.out.println(Timing.once(job).millis());
    }

    static void run() throws Exception {
        Results.header("Feature", "Rows a side", "API, first call", "API", "Command");
        for (Feature feature : FEATURES) {
            for (int rows : List.of(1_000, 500_000)) {
                FeatureSuite suite = new FeatureSuite(Exports.files(rows, 12));
                List<String> command = Lists.plus(
                        List.of(Benchmarks.root().resolve("tieout").toString()), feature.command.apply(suite));
                Results.row(
                        feature.name,
                        Wording.count(rows),
                        Processes.firstCall(
                                FeatureSuite.class,
                                Integer.toString(FEATURES.indexOf(feature)),
                                suite.folder.toString()),
                        Timing.of(suite.job(feature)),
                        Timing.of(() -> Processes.output(command).length()));
            }
        }
    }

    private Timing.Job job(Feature feature) {
        return () -> {
            feature.api.accept(this);
            return 0;
        };
    }

    private static Feature suite(String name, String yaml, int tables) {
        return new Feature(
                name,
                own -> own.onEngine(
                        tables,
                        source ->
                                Definitions.fromYaml(yaml).checks().run(source).requirePassed()),
                own -> own.withTables(tables, "check", own.file("checks.yaml", yaml)));
    }

    private static Feature report(String format) {
        String name = "report." + format;
        return new Feature(
                "a match and its `" + name + "`",
                own -> Report.of(own.match(Invoices.EXACT)).write(own.folder.resolve(name)),
                own -> List.of(
                        "match",
                        own.left.toString(),
                        own.right.toString(),
                        "--on",
                        CommandSuite.CONDITIONS,
                        "--out",
                        own.folder.resolve(name).toString()));
    }

    private static void answer(Source source) {
        Answer answer = PublishGate.of(Definitions.fromYaml(MEASURE).measure())
                .answer(Question.between(FIRST, LAST).by("Currency").answeredBy(CANDIDATE), source);
        if (!(answer instanceof Answer.Published)) {
            throw new IllegalStateException(answer.toString());
        }
    }

    private Reconciliation match(MatchSpec spec) {
        List<Table> sides = TableFile.readAll(left, right);
        return Reconciliation.of(sides.get(0), sides.get(1), spec);
    }

    private void onEngine(int tables, Consumer<Source> work) {
        EmbeddedSource.Builder engine = EmbeddedSource.builder().table("A", left);
        try (EmbeddedSource source = (tables == 1 ? engine : engine.table("B", right)).build()) {
            work.accept(source);
        }
    }

    private List<String> withTables(int tables, String... arguments) {
        return Lists.plus(
                List.of(arguments),
                List.of("--table", "A=" + left, "--table", "B=" + right).subList(0, 2 * tables));
    }

    private String file(String name, String text) {
        try {
            return Files.writeString(folder.resolve(name), text).toString();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
