package dev.tieout.table.internal;

/** Helps to see that no thread outlives the call that started it. */
final class Threads {
    private Threads() {}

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
