package dev.tieout.benchmarks;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.tieout.file.TableFile;
import dev.tieout.reconcile.Reconciliation;
import dev.tieout.table.Table;
import dev.tieout.table.internal.text.Wording;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;

/** Ordinary exports as CSV, beside DuckDB and Polars. The peers are told the types, and read every column exactly. */
final class WideSuite {
    private static final int SMALL = 1_000;
    private static final int LARGE = 1_000_000;

    private enum Work {
        READ("read one file"),
        MATCH("read two and match"),
        CONTINENTAL("read with `;`, `1,50` and `31.01.2026`"),
        WRITE("write");

        final String label;

        Work(String label) {
            this.label = label;
        }

        /** Prepares Tieout's job, which gives a count of rows or of pairs. */
        Timing.Job on(Path folder) {
            Path left = folder.resolve("left.csv");
            Table table = this == WRITE ? TableFile.read(left) : null;
            return () -> switch (this) {
                case READ -> TableFile.read(left).rowCount();
                case CONTINENTAL ->
                    TableFile.read(folder.resolve("continental.csv")).rowCount();
                case MATCH -> {
                    List<Table> sides = TableFile.readAll(left, folder.resolve("right.csv"));
                    yield Reconciliation.of(sides.get(0), sides.get(1), Invoices.EXACT)
                            .overview()
                            .source1()
                            .reconciled();
                }
                case WRITE -> {
                    TableFile.write(requireNonNull(table), folder.resolve("written.csv"));
                    yield table.rowCount();
                }
            };
        }
    }

    private record Times(Timing tieout, Timing duckDb, Optional<Timing> polars) {
        double againstTheFaster() {
            return Math.min(duckDb.over(tieout), polars.orElse(duckDb).over(tieout));
        }
    }

    private final int rows;
    private final int columns;
    private final Path folder;
    private final List<String> types;

    private WideSuite(int rows, int columns) throws IOException {
        this.rows = rows;
        this.columns = columns;
        this.folder = Exports.files(rows, columns);
        this.types = Exports.sqlTypes(columns);
    }

    /** Prints the time of the first call in this JVM. The arguments are the work and the folder. */
    public static void main(String[] args) throws Exception {
        System.out.println(
                Timing.once(Work.valueOf(args[0]).on(Path.of(args[1]))).millis());
    }

    static void run() throws Exception {
        Results.header("Work", "Columns", "Rows", "Tieout's first call", "Tieout", "DuckDB", "Polars", "Speed");
        WideSuite ordinary = new WideSuite(LARGE, 12);
        ordinary.withTargets();
        for (WideSuite size : List.of(
                new WideSuite(LARGE, 5),
                new WideSuite(LARGE / 4, 40),
                new WideSuite(SMALL, 5),
                new WideSuite(SMALL, 12),
                new WideSuite(SMALL, 40))) {
            for (Work work : List.of(Work.READ, Work.MATCH)) {
                size.compare(work, times -> String.format(Locale.ROOT, "%.2fx the faster", times.againstTheFaster()));
            }
        }
        // The launcher may build the jars again that this JVM loads its classes from.
        ordinary.wholeProcess();
    }

    private void withTargets() throws Exception {
        Times read = compare(Work.READ, times -> Results.atLeast(times.duckDb.over(times.tieout), 1.5) + " of DuckDB");
        Exports.continentalFile(rows, columns);
        Timing continental = Timing.of(Work.CONTINENTAL.on(folder)).agreeing(read.tieout, 0);
        String time = Results.atMost(continental.over(read.tieout), 1.2) + " the time of the plain file";
        row(Work.CONTINENTAL.label, firstCall(Work.CONTINENTAL), continental, "", "", time);
        compare(Work.MATCH, times -> Results.atLeast(times.againstTheFaster(), 2));
        compare(Work.WRITE, times -> Results.atLeast(times.againstTheFaster(), 1));
    }

    private void wholeProcess() throws Exception {
        Timing command = CommandSuite.match(folder);
        Optional<List<String>> python = python("once");
        Timing peer = python.isEmpty()
                ? null
                : Timing.of(() -> Long.parseLong(Processes.output(python.get())))
                        .agreeing(command, 0);
        row(
                "`./tieout match`, whole process",
                "",
                command,
                "",
                requireNonNullElse(peer, "not run"),
                peer == null ? "" : Results.atLeast(peer.over(command), 1));
    }

    private Times compare(Work work, Function<Times, String> speed) throws Exception {
        Timing tieout = Timing.of(work.on(folder));
        Times times = new Times(
                tieout, duckDb(work).agreeing(tieout, 0), polars(work).map(timing -> timing.agreeing(tieout, 0)));
        String polars = times.polars.map(Timing::toString).orElse("not run");
        row(work.label, firstCall(work), tieout, times.duckDb, polars, speed.apply(times));
        return times;
    }

    private void row(String work, Object first, Timing tieout, Object duckDb, Object polars, String speed) {
        Results.row(work, columns, Wording.count(rows), first, tieout, duckDb, polars, speed);
    }

    private Timing firstCall(Work work) throws Exception {
        return Processes.firstCall(WideSuite.class, work.name(), folder.toString());
    }

    private Timing duckDb(Work work) throws Exception {
        try (DuckDbPeer peer = new DuckDbPeer()) {
            if (work == Work.WRITE) {
                peer.loadExport("a", folder.resolve("left.csv"), types);
                return Timing.of(() -> peer.writeCsv("a_file", folder.resolve("written.csv")));
            }
            return Timing.of(() -> {
                long count = peer.loadExport("a", folder.resolve("left.csv"), types);
                if (work == Work.READ) {
                    return count;
                }
                peer.loadExport("b", folder.resolve("right.csv"), types);
                return peer.exact();
            });
        }
    }

    private Optional<Timing> polars(Work work) throws Exception {
        Optional<List<String>> command = python(work.name().toLowerCase(Locale.ROOT));
        return command.isEmpty() ? Optional.empty() : Optional.of(Processes.timing(command.get()));
    }

    private Optional<List<String>> python(String work) {
        return Processes.python("export", work, folder.toString(), String.join(" ", types));
    }
}
