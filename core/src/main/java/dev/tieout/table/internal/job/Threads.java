package dev.tieout.table.internal.job;

import static java.util.Objects.requireNonNull;

import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;

/** Helps to see that no thread outlives the call that started it. */
final class Threads {
    private Threads() {}

    static <T, E extends Exception> T withStack(long bytes, Class<E> failure, Job.Task<T, E> task) throws E {
        MemoryAccount memory = Heap.account();
        FutureTask<T> result = new FutureTask<>(() -> memory.run(task));
        Thread thread = new Thread(null, result, "tieout-worker", bytes);
        thread.setDaemon(true);
        thread.start();
        boolean interrupted = false;
        try {
            return result.get();
        } catch (InterruptedException e) {
            interrupted = true;
            thread.interrupt();
            throw Job.cancelled();
        } catch (ExecutionException e) {
            if (e.getCause() instanceof Error error) {
                throw error;
            }
            if (e.getCause() instanceof RuntimeException unchecked) {
                throw unchecked;
            }
            throw requireNonNull(failure.cast(e.getCause()));
        } finally {
            if (awaitEnd(thread) || interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    /** Waits for a thread to end, whatever happens. Returns whether the wait was interrupted, and clears that flag. */
    static boolean awaitEnd(Thread thread) {
        boolean interrupted = false;
        while (thread.isAlive()) {
            try {
                thread.join();
            } catch (InterruptedException e) {
                interrupted = true;
            }
        }
        return interrupted;
    }
}
