package dev.tieout.benchmarks;

import dev.tieout.file.TableFile;
import dev.tieout.match.MatchSpec;
import dev.tieout.match.Tolerance;
import dev.tieout.reconcile.Reconciliation;
import dev.tieout.table.ColumnType;
import dev.tieout.table.Table;
import dev.tieout.table.internal.column.ColumnTable;
import dev.tieout.table.internal.column.TextBuilder;
import dev.tieout.table.internal.column.WordBuilder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.function.Function;

/**
 * Two shuffled lists of invoices. Of each side, 95% have an identical row on the other, 2% an amount that is under 1%
 * off, 1% a date that is up to three days off, 1% no counterpart, and 1% are second copies.
 */
record Invoices(ColumnTable left, ColumnTable right) {
    static final MatchSpec EXACT = MatchSpec.on("InvoiceNumber").and("GrossAmount");
    static final MatchSpec TOLERANCE =
            MatchSpec.on("Customer").and("GrossAmount", Tolerance.within(1)).and("InvoiceDate", Tolerance.within(3));

    private static final long FIRST_DAY = LocalDate.of(2026, 1, 1).toEpochDay();

    static Invoices of(int rows, int customers) {
        return new Invoices(side(0, rows, customers), side(1, rows, customers));
    }

    private static ColumnTable side(int side, int rows, int customers) {
        TextBuilder numbers = new TextBuilder(rows, 16L * rows);
        TextBuilder names = new TextBuilder(rows, 10L * rows);
        WordBuilder days = new WordBuilder(ColumnType.DATE, rows);
        WordBuilder amounts = new WordBuilder(ColumnType.NUMBER, rows, 2);
        for (int slot : shuffled(rows, side)) {
            int kind = slot % 100;
            // A second copy repeats an earlier invoice: on both sides in half of the cases, and else a different one on
            // each.
            int serial = kind == 99 ? slot - 99 + side * (slot / 100 % 2) : kind == 98 ? slot + side * rows : slot;
            SplittableRandom random = new SplittableRandom(serial);
            long cents = Math.round(1000 * StrictMath.pow(1000, random.nextDouble()));
            numbers.addString("FT 2026A/" + padded(serial, 7));
            names.addString("CUST-" + padded(random.nextInt(customers), 5));
            long day = FIRST_DAY + random.nextInt(365);
            int direction = side * (random.nextBoolean() ? 1 : -1);
            days.addLong(day + (kind == 97 ? direction * random.nextLong(1, 4) : 0));
            amounts.addScaled(cents + (kind == 95 || kind == 96 ? direction * random.nextLong(1, cents / 100) : 0), 2);
        }
        return new ColumnTable(
                List.of("InvoiceNumber", "Customer", "InvoiceDate", "GrossAmount"),
                List.of(numbers.build(), names.build(), days.build(), amounts.build()));
    }

    static int[] shuffled(int count, int seed) {
        int[] order = new int[count];
        Random random = new Random(seed);
        for (int i = 0; i < count; i++) {
            int other = random.nextInt(i + 1);
            order[i] = order[other];
            order[other] = i;
        }
        return order;
    }

    private static String padded(int number, int width) {
        String digits = Integer.toString(number);
        return "0".repeat(Math.max(0, width - digits.length())) + digits;
    }

    /** Writes left.csv and right.csv, and returns their folder. */
    static Path files(int rows, int customers) throws IOException {
        Path folder = Benchmarks.scratch().resolve(rows + "-" + customers);
        if (!Files.exists(folder.resolve("right.csv"))) {
            Files.createDirectories(folder);
            TableFile.write(side(0, rows, customers), folder.resolve("left.csv"));
            TableFile.write(side(1, rows, customers), folder.resolve("right.csv"));
        }
        return folder;
    }

    Reconciliation reconcile(MatchSpec spec) {
        return Reconciliation.of(left, right, spec);
    }

    /** Returns both sides, changed in the same way. */
    Invoices map(Function<ColumnTable, Table> change) {
        return new Invoices(ColumnTable.of(change.apply(left)), ColumnTable.of(change.apply(right)));
    }
}
