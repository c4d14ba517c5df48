package dev.tieout.examples;

import dev.tieout.close.PeriodClose;
import dev.tieout.file.TableFile;
import dev.tieout.match.MatchSpec;
import dev.tieout.reconcile.Reconciliation;
import dev.tieout.reconcile.Status;
import dev.tieout.table.Table;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.LocalDate;

/** Closes three months of a bank account from its statement files, and has each signed by two people. */
public final class QuarterClose {
    private static final Path DATA = Path.of("examples/data/close");

    private QuarterClose() {}

    public static void main(String[] args) {
        MatchSpec spec = MatchSpec.on("Ref", "Reference").and("Amount").withDate("Date", "Booked");

        // A cheque and the bank's fee stay outstanding. The bank's balances come from its file.
        PeriodClose january = signed(PeriodClose.of(
                        "Bank",
                        LocalDate.of(2026, 1, 1),
                        LocalDate.of(2026, 1, 31),
                        Reconciliation.of(books("01"), bank("01"), spec))
                .opening(new BigDecimal("10000.00"), null)
                .closing(new BigDecimal("10100.00"), null));

        // The fee is booked now. The bank took a debit and reversed it.
        PeriodClose february = signed(january.next(LocalDate.of(2026, 2, 28), books("02"), bank("02"))
                .closing(new BigDecimal("10235.00"), null)
                .work(rows -> rows.by("clerk", "Debit and its reversal").mark(Status.RESOLVED, 10, 11)));

        // The cheque clears. This statement starts in February, and repeats a payment.
        signed(february.next(LocalDate.of(2026, 3, 31), books("03"), bank("03"))
                .closing(new BigDecimal("11535.00"), null));
    }

    private static PeriodClose signed(PeriodClose draft) {
        PeriodClose approved = draft.prepare("clerk").approve("controller");
        System.out.println(approved + "\n" + approved.history().get(0).detail() + "\n");
        return approved;
    }

    private static Table books(String month) {
        return TableFile.read(DATA.resolve("books-2026-" + month + ".csv"));
    }

    private static Table bank(String month) {
        return TableFile.read(DATA.resolve("bank-2026-" + month + ".sta"));
    }
}
