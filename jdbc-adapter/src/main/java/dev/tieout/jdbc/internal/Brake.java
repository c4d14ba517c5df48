package dev.tieout.jdbc.internal;

import java.sql.SQLException;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Stops a query from the watchdog's thread, in the way that suits where its caller is waiting. */
final class Brake {
    private static final long CANCEL_EVERY = TimeUnit.MILLISECONDS.toNanos(250);
    private static final long PATIENCE = TimeUnit.SECONDS.toNanos(3);

    private final Thread caller = Thread.currentThread();
    private @Nullable Visit visit;
    private boolean released;
    private boolean ownInterrupt;
    private int attempts;
    private long firstAttempt;

    /** The caller has its connection, and starts the query. */
    synchronized void watch(Visit started) {
        visit = started;
    }

    /** The query is over: from now on a cancellation could hit somebody else's statement. */
    synchronized void release() {
        released = true;
        if (ownInterrupt) {
            Thread.interrupted();
        }
    }

    synchronized void apply() {
        if (!released && (visit == null || visit.needsInterrupt()) && !caller.isInterrupted()) {
            ownInterrupt = true;
            caller.interrupt();
        }
        if (visit != null) {
            cancel(visit);
        }
    }

    private void cancel(Visit running) {
        if (attempts == 0) {
            firstAttempt = System.nanoTime();
        }
        long waited = System.nanoTime() - firstAttempt;
        if (waited < attempts * CANCEL_EVERY) {
            return;
        }
        attempts++;
        try {
            if (waited > PATIENCE) {
                running.abandon();
            }
            if (!released) {
                running.cancel();
            }
        } catch (SQLException expected) {
            // The statement ended meanwhile, or the next attempt will reach it.
        }
    }

    synchronized Optional<String> queryId(@Nullable SQLException failure) {
        return visit == null ? Optional.empty() : visit.queryId(failure);
    }
}
