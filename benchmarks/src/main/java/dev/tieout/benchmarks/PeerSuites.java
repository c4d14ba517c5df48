package dev.tieout.benchmarks;

import dev.tieout.file.TableFile;
import dev.tieout.match.MatchSpec;
import dev.tieout.reconcile.Reconciliation;
import dev.tieout.table.Table;
import dev.tieout.table.internal.text.Wording;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Matching, beside DuckDB and Polars. */
final class PeerSuites {
    private record Workload(String name, boolean exact, int rows, int customers, double target) {

        /** The peers break equal gaps by row number, and Tieout by content, so a few near pairs may differ. */
        long slack() {
            return exact ? 0 : rows / 10_000;
        }
    }

    private PeerSuites() {}

    static void inMemory() throws Exception {
        compare(
                false,
                new Workload("exact, 1M", true, 1_000_000, 10_000, 8),
                new Workload("tolerance, 1M", false, 1_000_000, 10_000, 8),
                new Workload("skewed, 200k", false, 200_000, 10, 4),
                new Workload("no key, 200k", false, 200_000, 1, 4));
    }

    static void inMemoryLarge() throws Exception {
        compare(
                false,
                new Workload("exact, 5M", true, 5_000_000, 50_000, 8),
                new Workload("tolerance, 5M", false, 5_000_000, 50_000, 8));
    }

    static void fromFiles() throws Exception {
        compare(
                true,
                new Workload("exact, 1M", true, 1_000_000, 10_000, 2),
                new Workload("tolerance, 1M", false, 1_000_000, 10_000, 2));
    }

    private static void compare(boolean fromFiles, Workload... workloads) throws Exception {
        Results.header(
                "Work, rows a side",
                "Tieout's first call",
                "Tieout",
                "DuckDB",
                "Polars",
                "Speed against the faster",
                "Pairs");
        for (Workload job : workloads) {
            Path folder = Invoices.files(job.rows, job.customers);
            Timing tieout = Timing.of(tieout(job.exact, folder, fromFiles));
            Timing duckDb = duckDb(job, folder, fromFiles).agreeing(tieout, job.slack());
            Optional<Timing> polars =
                    polars(job, folder, fromFiles).map(timing -> timing.agreeing(tieout, job.slack()));
            double ratio = Math.min(duckDb.over(tieout), polars.orElse(duckDb).over(tieout));
            String pairs = Stream.concat(Stream.of(tieout, duckDb), polars.stream())
                    .map(timing -> Wording.count(timing.answer()))
                    .distinct()
                    .collect(Collectors.joining(" / "));
            Results.row(
                    job.name,
                    Processes.firstCall(
                            PeerSuites.class, String.valueOf(job.exact), folder.toString(), String.valueOf(fromFiles)),
                    tieout,
                    duckDb,
                    polars.map(Timing::toString).orElse("not run"),
                    Results.atLeast(ratio, job.target),
                    pairs);
        }
    }

    /** Prints the time of the first call in this JVM, for the arguments of {@link #tieout}. */
    public static void main(String[] args) throws Exception {
        Timing.Job job = tieout(Boolean.parseBoolean(args[0]), Path.of(args[1]), Boolean.parseBoolean(args[2]));
        System.out.println(Timing.once(job).millis());
    }

    private static Timing.Job tieout(boolean exact, Path folder, boolean fromFiles) {
        Supplier<List<Table>> read = () -> TableFile.readAll(folder.resolve("left.csv"), folder.resolve("right.csv"));
        List<Table> inMemory = fromFiles ? List.of() : read.get();
        return () -> {
            List<Table> tables = fromFiles ? read.get() : inMemory;
            return Reconciliation.of(tables.get(0), tables.get(1), exact ? Invoices.EXACT : Invoices.TOLERANCE)
                    .overview()
                    .source1()
                    .reconciled();
        };
    }

    private static Timing duckDb(Workload job, Path folder, boolean fromFiles) throws Exception {
        try (DuckDbPeer peer = new DuckDbPeer()) {
            peer.load(folder);
            return Timing.of(() -> {
                if (fromFiles) {
                    peer.load(folder);
                }
                return job.exact ? peer.exact() : peer.tolerance();
            });
        }
    }

    private static Optional<Timing> polars(Workload job, Path folder, boolean fromFiles) throws Exception {
        Optional<List<String>> command =
                Processes.python(job.exact ? "exact" : "tolerance", fromFiles ? "files" : "memory", folder.toString());
        return command.isEmpty() ? Optional.empty() : Optional.of(Processes.timing(command.get()));
    }

    static void sums() throws Exception {
        Results.header("Sums of 1M rows a side, by", "Tieout", "DuckDB's group and join", "Speed");
        Invoices invoices = Invoices.of(1_000_000, 200_000);
        try (DuckDbPeer peer = new DuckDbPeer()) {
            peer.load(Invoices.files(1_000_000, 200_000));
            for (String key : List.of("Customer", "InvoiceNumber")) {
                Timing tieout =
                        Timing.of(() -> invoices.reconcile(MatchSpec.on(key).andSums("GrossAmount"))
                                .overview()
                                .reconciled());
                Timing duckDb = Timing.of(() -> peer.sums(key.equals("Customer") ? "customer" : "invoice"))
                        .agreeing(tieout, 0);
                Results.row(
                        key.equals("Customer") ? "customer, five rows each" : "invoice, one row each",
                        tieout,
                        duckDb,
                        Results.atLeast(duckDb.over(tieout), 2));
            }
        }
    }
}
