package dev.tieout.store;

import dev.tieout.close.CloseState;
import dev.tieout.close.PeriodClose;
import dev.tieout.match.MatchSpec;
import dev.tieout.reconcile.Reconciliation;
import dev.tieout.table.ColumnType;
import dev.tieout.table.Table;
import dev.tieout.table.TieoutException;
import dev.tieout.table.TieoutException.Code;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicInteger;

/** A process that signs period after period while other threads comment on it, and prints what the store has acknowledged. */
final class Closer {
    private static final LocalDate START = LocalDate.of(2026, 1, 1);
    private static final BigDecimal BOOKS = new BigDecimal("7.00");

    private Closer() {}

    private static Table.Builder rows() {
        return Table.builder().column("Ref", ColumnType.TEXT).column("Amount", ColumnType.NUMBER);
    }

    /** Rows 1 and 3 match, and row 2 is outstanding. */
    static PeriodClose first(String account) {
        Reconciliation rows = Reconciliation.of(
                rows().row("A", new BigDecimal("10.00"))
                        .row("B", new BigDecimal("-3.00"))
                        .build(),
                rows().row("A", new BigDecimal("10.00")).build(),
                MatchSpec.on("Ref").and("Amount"));
        return PeriodClose.of(account, START, START, rows)
                .opening(BigDecimal.ZERO, BigDecimal.ZERO)
                .closing(BOOKS, BigDecimal.TEN);
    }

    static PeriodClose next(PeriodClose previous) {
        return previous.next(previous.last().plusDays(1), rows().build(), rows().build())
                .closing(BOOKS, BigDecimal.TEN);
    }

    public static void main(String[] args) {
        Shelf<PeriodClose> shelf = Writer.open(args[0]).closes();
        AtomicInteger period = new AtomicInteger(shelf.list().size() - 1);
        for (int thread = 0; thread < 2; thread++) {
            new Thread(() -> comment(shelf, period)).start();
        }
        while (period.get() < 1000) {
            String name = period.toString();
            PeriodClose approved = shelf.update(
                    name,
                    close -> close.state() == CloseState.APPROVED
                            ? close
                            : close.prepare("clerk").approve("lead"));
            System.out.println(name + " digest " + approved.digest().orElseThrow());
            shelf.save(Integer.toString(period.get() + 1), next(approved));
            period.incrementAndGet();
        }
    }

    private static void comment(Shelf<PeriodClose> shelf, AtomicInteger period) {
        while (period.get() < 1000) {
            String name = period.toString();
            String note = UUID.randomUUID().toString();
            try {
                shelf.save(
                        name, shelf.load(name).work(rows -> rows.by("ana", note).comment(2)));
                System.out.println(name + " note " + note);
            } catch (TieoutException e) {
                if (e.code() != Code.CONFLICT && e.code() != Code.ACTION_REFUSED) {
                    System.out.println(e);
                }
            }
        }
    }
}
