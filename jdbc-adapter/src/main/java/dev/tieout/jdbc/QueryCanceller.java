package dev.tieout.jdbc;

import java.sql.SQLException;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Stops a query from the watchdog's thread, in the way that suits where its caller is waiting. */
final class QueryCanceller {
    private static final long CANCEL_EVERY = TimeUnit.MILLISECONDS.toNanos(250);
    private static final long PATIENCE = TimeUnit.SECONDS.toNanos(3);

    private final Thread caller = Thread.currentThread();
    private @Nullable DriverSession session;
    private boolean released;
    private boolean ownInterrupt;
    private int attempts;
    private long firstAttempt;

    /** The caller has its connection, and starts the query. */
    synchronized void watch(DriverSession started) {
        session = started;
    }

    /** The query is over: from now on a cancellation could hit somebody else's statement. */
    synchronized void release() {
        released = true;
        if (ownInterrupt) {
            Thread.interrupted();
        }
    }

    synchronized void apply() {
        if (released) {
            return;
        }
        if ((session == null || session.needsInterrupt()) && !caller.isInterrupted()) {
            ownInterrupt = true;
            caller.interrupt();
        }
        if (session != null) {
            cancel(session);
        }
    }

    private void cancel(DriverSession running) {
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
            running.cancel();
        } catch (SQLException expected) {
            // The statement ended meanwhile, or the next attempt will reach it.
        }
    }

    synchronized Optional<String> queryId(@Nullable SQLException failure) {
        return session == null ? Optional.empty() : session.queryId(failure);
    }
}
