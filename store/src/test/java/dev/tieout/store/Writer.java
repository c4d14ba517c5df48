package dev.tieout.store;

import dev.tieout.reconcile.Reconciliation;
import dev.tieout.reconcile.Status;
import dev.tieout.table.TieoutException;
import java.nio.file.Path;
import java.util.stream.IntStream;

/** A process that saves decisions, and prints the first row of each once the store has acknowledged it. */
final class Writer {
    static final int ROWS = 20_000;
    static final int THREADS = 4;
    static final int DECISIONS = 10;

    private Writer() {}

    static Store open(String location) {
        return location.startsWith("jdbc:")
                ? Store.of(PostgresStoreTest.dataSource(location))
                : Store.open(Path.of(location));
    }

    public static void main(String[] args) {
        Shelf<Reconciliation> shelf = open(args[0]).reconciliations();
        if (args[1].equals("until killed")) {
            untilKilled(shelf);
        } else {
            int firstWriter = Integer.parseInt(args[1]);
            IntStream.range(firstWriter, firstWriter + THREADS)
                    .forEach(writer -> new Thread(() -> beside(shelf, writer)).start());
        }
    }

    /** Each save holds two decisions, and every fifth also rewrites the rows. */
    private static void untilKilled(Shelf<Reconciliation> shelf) {
        Reconciliation job = shelf.load("books");
        for (long id = job.overview().source1().reconciled() + 1; 2 * id < ROWS; id++) {
            job = job.matchManually(id, ROWS + id).mark(Status.RESOLVED, ROWS + 1 - id);
            job = id % 5 == 0 ? job.refresh(job.source1(), job.source2()) : job;
            shelf.save("books", job);
            System.out.println(id);
        }
    }

    /** Decides rows of its own, and then tries one row that every writer wants. */
    private static void beside(Shelf<Reconciliation> shelf, int writer) {
        Reconciliation job = shelf.load("books").by("writer " + writer);
        Reconciliation contested = job.mark(Status.RESOLVED, 1000);
        for (long id = (long) writer * DECISIONS + 1; id <= (writer + 1L) * DECISIONS; id++) {
            job = job.matchManually(id, ROWS + id);
            shelf.save("books", job);
        }
        try {
            if (job.row(1000).status() == Status.OPEN) {
                shelf.save("books", contested);
                System.out.println("won");
            }
        } catch (TieoutException e) {
            System.out.println(e.getMessage());
        }
    }
}
