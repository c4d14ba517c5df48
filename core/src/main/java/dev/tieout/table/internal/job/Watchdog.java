package dev.tieout.table.internal.job;

import static java.util.Objects.requireNonNull;

import dev.tieout.table.TieoutException;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Stops a job that is blocked in a database driver, where it cannot check its own deadline. */
final class Watchdog {
    private static final long POLL_MILLIS = 10;

    private final Thread caller = Thread.currentThread();
    private final CountDownLatch done = new CountDownLatch(1);
    private final Runnable check;
    private final Runnable stop;
    private @Nullable TieoutException reason;
    private boolean interrupted;

    private Watchdog(Runnable check, Runnable stop) {
        this.check = check;
        this.stop = stop;
    }

    static <T, E extends Exception> T run(Runnable check, Runnable stop, Job.Task<T, E> job) throws E {
        check.run();
        Watchdog watchdog = new Watchdog(check, stop);
        Thread watcher = new Thread(watchdog::watch, "tieout-watchdog");
        watcher.setDaemon(true);
        watcher.start();
        try {
            return job.run();
        } finally {
            watchdog.finish(watcher);
        }
    }

    private void watch() {
        try {
            while (!done.await(POLL_MILLIS, TimeUnit.MILLISECONDS)) {
                if (mustStop()) {
                    stop.run();
                }
            }
        } catch (InterruptedException expected) {
            // The job still checks its deadline between rows.
        }
    }

    private boolean mustStop() {
        if (reason == null && caller.isInterrupted()) {
            interrupted = true;
            reason = Job.cancelled();
        }
        if (reason == null) {
            try {
                check.run();
            } catch (TieoutException e) {
                reason = e;
            }
        }
        return reason != null;
    }

    private void finish(Thread watcher) {
        done.countDown();
        // A driver may have swallowed the interrupt.
        if (Threads.awaitEnd(watcher) || interrupted) {
            caller.interrupt();
        }
        if (mustStop()) {
            TieoutException why = requireNonNull(reason);
            throw new TieoutException(why.code(), String.valueOf(why.getMessage()));
        }
    }
}
