package dev.tieout.examples;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tieout.check.DataDiffCheck;
import dev.tieout.embedded.EmbeddedSource;
import dev.tieout.file.TableFile;
import dev.tieout.filter.Field;
import dev.tieout.match.MatchSpec;
import dev.tieout.match.Tolerance;
import dev.tieout.query.QuerySpec;
import dev.tieout.reconcile.Reconciliation;
import dev.tieout.reconcile.Rule;
import dev.tieout.reconcile.Status;
import dev.tieout.report.Report;
import dev.tieout.report.ReportFormat;
import dev.tieout.store.Store;
import dev.tieout.table.ColumnType;
import dev.tieout.table.RunOptions;
import dev.tieout.table.Table;
import dev.tieout.table.TieoutException;
import dev.tieout.table.TieoutException.Code;
import dev.tieout.testing.Jvm;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.ref.SoftReference;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Runs jobs as a host would, in JVMs that end at the first OutOfMemoryError. Under CI=true it tries every collector. */
class HostHeapTest {
    private static final MatchSpec SPEC = MatchSpec.on("Ref").and("Amount", Tolerance.within(1));
    private static final int HEAP_MEGABYTES = 128;

    @TempDir
    Path folder;

    static Stream<String> collectors() {
        return Boolean.parseBoolean(System.getenv("CI")) ? Stream.of("G1", "Parallel", "Z") : Stream.of("G1");
    }

    static Stream<Arguments> hosts() {
        return collectors()
                .flatMap(collector -> Stream.of(Arguments.of(collector, "+"), Arguments.of(collector, "-")))
                .limit(collectors().count() == 1 ? 1 : Long.MAX_VALUE);
    }

    @ParameterizedTest
    @MethodSource("hosts")
    void smallJobsPassInAHeapThatIsMostlyLive(String collector, String sign) throws IOException {
        assertThat(output(SmallJobs.class, collector, "-XX:" + sign + "DisableExplicitGC"))
                .singleElement()
                .asString()
                .startsWith("300 passed ");
    }

    @ParameterizedTest
    @MethodSource("collectors")
    void everyKindOfJobThatIsTooLargeIsRefused(String collector) throws IOException {
        assertThat(output(LargeJobs.class, collector, "-XX:+DisableExplicitGC"))
                .allSatisfy(line -> assertThat(line).endsWith(" refused"))
                .last()
                .isEqualTo("the last refused");
    }

    private List<String> output(Class<?> main, String collector, String flag) throws IOException {
        List<String> flags = List.of(
                "-Xmx" + HEAP_MEGABYTES + "m", "-XX:+Use" + collector + "GC", "-XX:+ExitOnOutOfMemoryError", flag);
        try (BufferedReader lines =
                Jvm.running(main, flags, folder.toString()).start().inputReader(UTF_8)) {
            return lines.lines()
                    .filter(line -> !line.startsWith("SLF4J") && !line.contains("[gc"))
                    .toList();
        }
    }

    @Test
    void aStoreLoadCountsTowardsTheLimit() {
        try (Store store = Store.open(folder.resolve("store.db"))) {
            store.reconciliations().save("large", Reconciliation.of(side("a", 20_000), side("a", 20_000), SPEC));
            assertThatThrownBy(() -> store.using(RunOptions.defaults().withMemoryLimit(600_000))
                            .reconciliations()
                            .load("large"))
                    .hasFieldOrPropertyWithValue("code", Code.LIMIT_EXCEEDED)
                    .hasMessageContaining("RunOptions.withMemoryLimit");
        }
    }

    private static Table side(String prefix, int rows) {
        Table.Builder table = Table.builder().column("Ref", ColumnType.TEXT).column("Amount", ColumnType.NUMBER);
        for (int row = 0; row < rows; row++) {
            table.row(prefix + row, row);
        }
        return table.build();
    }

    static final class SmallJobs {
        private SmallJobs() {}

        public static void main(String[] args) {
            List<byte[]> live = Stream.generate(() -> new byte[1 << 14])
                    .limit(HEAP_MEGABYTES * 64 * 7 / 10)
                    .toList();
            List<SoftReference<byte[]>> cache = new ArrayList<>();
            Path file = Path.of(args[0], "small.csv");
            TableFile.write(side("a", 10_000), file);
            int passed = 0;
            for (int job = 0; job < 300; job++) {
                cache.add(new SoftReference<>(new byte[1 << 17]));
                Table table = TableFile.read(file);
                passed += Reconciliation.of(table, table, SPEC)
                                        .rows(Status.MATCHED)
                                        .rowCount()
                                == 20_000
                        ? 1
                        : 0;
            }
            System.out.println(passed + " passed beside " + (live.size() + cache.size()) + " arrays");
        }
    }

    static final class LargeJobs {
        private LargeJobs() {}

        public static void main(String[] args) throws IOException {
            Path folder = Path.of(args[0]);
            read("many rows", folder, "a,b,c,d\n", "1,2,3,4\n", 5_000_000);
            read("one long cell", folder, "a,b\n1,", "x", 60_000_000);
            read("many columns", folder, "a", ",b", 4_000_000);
            Path workbook = workbook(folder);
            attempt("shared texts", () -> TableFile.read(workbook));
            attempt("a table", () -> side("a", 50_000_000));
            try (EmbeddedSource source = EmbeddedSource.builder().build()) {
                attempt(
                        "a result",
                        () -> QuerySpec.parse(
                                        "SELECT SEQ8() AS A, SEQ8() AS B FROM TABLE(GENERATOR(ROWCOUNT => 50000000))")
                                .run(source));
                attempt(
                        "a long text",
                        () -> QuerySpec.parse(
                                        "WITH RECURSIVE R (S) AS (SELECT 'a' UNION ALL SELECT S || S FROM R WHERE LENGTH(S) < 60000000) SELECT MAX(S) AS S FROM R")
                                .run(source));
            }
            withOpenRows(side("a", 700_000), side("b", 700_000));
            System.out.println("the last refused");
        }

        private static void withOpenRows(Table left, Table right) {
            Reconciliation open = Reconciliation.of(left, right, MatchSpec.on("Ref"));
            attempt("a derived column", () -> left.withColumn("Long", ColumnType.TEXT, row -> "x".repeat(1000)));
            attempt(
                    "tolerances",
                    () -> Reconciliation.of(
                            left,
                            right,
                            MatchSpec.on("Amount", Tolerance.within(1)).uniqueOnly()));
            attempt(
                    "subsets",
                    () -> Reconciliation.of(left, right, MatchSpec.on("Ref").andSubsets("Amount", 2)));
            attempt("rows", open::rows);
            attempt("reasons", open::explanations);
            attempt("annotations", open::annotations);
            attempt("suggestions", open::suggestions);
            attempt("totals", () -> open.totals("Amount").by("Ref"));
            attempt(
                    "a rule",
                    () -> open.apply(List.of(Rule.named("Holds")
                            .when(Field.source1("Ref").contains(Field.source2("Ref")))
                            .setTo(Status.MATCHED))));
            attempt("a refresh", () -> open.refresh(right, left));
            attempt("a diff", () -> {
                throw DataDiffCheck.between("A", "B").run(left, right).error().orElseThrow();
            });
            attempt("a sorted report", () -> Report.of(open).sortBy("Ref"));
            attempt("the JSON report", () -> Report.of(open).write(OutputStream.nullOutputStream(), ReportFormat.JSON));
        }

        private static void read(String name, Path folder, String start, String repeated, int times)
                throws IOException {
            Path file = folder.resolve("large.csv");
            try (OutputStream out = Files.newOutputStream(file)) {
                write(out, start, repeated, times);
            }
            attempt(name, () -> TableFile.read(file));
        }

        private static Path workbook(Path folder) throws IOException {
            Path file = folder.resolve("large.xlsx");
            TableFile.write(side("a", 1), file);
            try (FileSystem zip = FileSystems.newFileSystem(file);
                    OutputStream out = Files.newOutputStream(zip.getPath("xl/sharedStrings.xml"))) {
                write(out, "<sst>", "<si><t>a</t></si>", 3_000_000);
            }
            return file;
        }

        private static void write(OutputStream out, String start, String repeated, int times) throws IOException {
            out.write(start.getBytes(UTF_8));
            byte[] block = repeated.repeat(10_000).getBytes(UTF_8);
            for (int written = 0; written < times; written += 10_000) {
                out.write(block);
            }
        }

        private static void attempt(String name, Runnable job) {
            try {
                job.run();
                System.out.println(name + " ran");
            } catch (TieoutException e) {
                System.out.println(name
                        + (String.valueOf(e.getMessage()).contains("that a job may take")
                                ? " refused"
                                : ": " + e.getCause()));
            }
        }
    }
}
