package dev.tieout.benchmarks;

import dev.tieout.file.TableFile;
import dev.tieout.reconcile.Reconciliation;
import dev.tieout.reconcile.Status;
import dev.tieout.store.Shelf;
import dev.tieout.store.Store;
import dev.tieout.table.internal.column.ColumnTable;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.concurrent.atomic.AtomicLong;
import org.dhatim.fastexcel.Workbook;
import org.dhatim.fastexcel.Worksheet;

/** The store, and writing workbooks. */
final class StorageSuites {
    private StorageSuites() {}

    static void store() throws Exception {
        Path folder = Invoices.files(1_000_000, 10_000);
        Path file = folder.resolve("store.db");
        Files.deleteIfExists(file);
        try (Store store = Store.open(file)) {
            Shelf<Reconciliation> shelf = store.reconciliations();
            shelf.save("few", Invoices.of(10_000, 100).reconcile(Invoices.EXACT));
            shelf.save("many", Invoices.of(1_000_000, 10_000).reconcile(Invoices.EXACT));
            // A store that has loaded it before would not read the rows again.
            Timing load = Timing.of(() -> {
                try (Store fresh = Store.open(file)) {
                    return fresh.reconciliations().load("many").source1().rowCount();
                }
            });
            Timing csv = Timing.of(() -> TableFile.readAll(folder.resolve("left.csv"), folder.resolve("right.csv"))
                            .get(0)
                            .rowCount())
                    .agreeing(load, 0);
            Timing few = saveOneDecision(shelf, "few");
            Timing many = saveOneDecision(shelf, "many");
            Results.header("Work on SQLite", "Time", "Compared with", "Time", "Ratio");
            Results.row(
                    "saving a decision, 1M rows a side", many, "10k rows", few, Results.atMost(many.over(few), 1.5));
            Results.row(
                    "loading 1M rows a side", load, "reading them from CSV", csv, Results.atMost(load.over(csv), 1));
        }
    }

    private static Timing saveOneDecision(Shelf<Reconciliation> shelf, String name) throws Exception {
        Reconciliation[] latest = {shelf.load(name)};
        AtomicLong id = new AtomicLong();
        return Timing.of(() -> {
            latest[0] = latest[0].mark(Status.RESOLVED, id.getAndIncrement() % 20_000 + 1);
            shelf.save(name, latest[0]);
            return 1;
        });
    }

    static void workbook() throws Exception {
        ColumnTable table = Invoices.of(1_000_000, 10_000).left();
        Path file = Files.createDirectories(Benchmarks.scratch()).resolve("invoices.xlsx");
        Timing tieout = Timing.of(() -> {
            TableFile.write(table, file);
            return Files.size(file);
        });
        Timing bare = Timing.of(() -> bareWorkbook(table, file));
        Results.header(
                "Work in a " + (Runtime.getRuntime().maxMemory() >> 20) + " MB heap",
                "Tieout",
                "Bare fastexcel",
                "Speed");
        Results.row("writing 1M rows as XLSX", tieout, bare, Results.atLeast(bare.over(tieout), 0.8));
    }

    private static long bareWorkbook(ColumnTable table, Path file) throws IOException {
        try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(file));
                Workbook workbook = new Workbook(out, "benchmark", null)) {
            Worksheet sheet = workbook.newWorksheet("Invoices");
            for (int row = 0; row < table.rowCount(); row++) {
                sheet.inlineString(row, 0, table.column(0).text(row));
                sheet.inlineString(row, 1, table.column(1).text(row));
                sheet.value(row, 2, (LocalDate) table.column(2).present(row));
                sheet.value(row, 3, (BigDecimal) table.column(3).present(row));
                if (row % 1000 == 999) {
                    sheet.flush();
                }
            }
        }
        return Files.size(file);
    }
}
