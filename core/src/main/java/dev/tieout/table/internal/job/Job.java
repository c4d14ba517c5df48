package dev.tieout.table.internal.job;

import dev.tieout.table.Progress;
import dev.tieout.table.RunOptions;
import dev.tieout.table.TieoutException;
import dev.tieout.table.TieoutException.Code;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import java.util.function.IntFunction;

/** A running job: its deadline, its threads and its progress. Safe for all of the job's threads. */
public final class Job {
    /** Rows in one parallel task: their hashes stay in the second-level cache. */
    public static final int BLOCK = 1 << 15;

    private static final int FEW_ROWS = BLOCK / 4;
    private static final int RUNS_PER_THREAD = 8;
    private static final Duration LONGEST_TIMEOUT = Duration.ofDays(36_500);

    /** Work on the rows from one index up to, but not including, another. */
    public interface RangeTask {
        void run(int from, int to);
    }

    private final RunOptions options;
    private final Thread caller = Thread.currentThread();
    private final long deadline;

    private Job(RunOptions options) {
        this.options = options;
        Duration timeout = options.timeout();
        this.deadline =
                System.nanoTime() + (timeout.compareTo(LONGEST_TIMEOUT) < 0 ? timeout : LONGEST_TIMEOUT).toNanos();
    }

    public static Job start(RunOptions options) {
        return new Job(options);
    }

    public static Job start() {
        return new Job(RunOptions.defaults());
    }

    public RunOptions options() {
        return options;
    }

    /** Returns the time left, which is always more than zero. */
    public Duration remaining() {
        return Duration.ofNanos(Math.max(1, deadline - System.nanoTime()));
    }

    /** Returns options for a part of this job, which ends by the same deadline. */
    public RunOptions remainingOptions() {
        checkpoint();
        return options.withTimeout(remaining());
    }

    /** Fails if the deadline has passed or the thread that started the job was interrupted. */
    public void checkpoint() {
        if (caller.isInterrupted() || Thread.currentThread().isInterrupted()) {
            throw cancelled();
        }
        if (System.nanoTime() - deadline > 0) {
            throw new TieoutException(Code.TIMED_OUT, "The time allowed ran out. RunOptions.withTimeout gives more.");
        }
    }

    public static TieoutException cancelled() {
        return new TieoutException(Code.CANCELLED, "Cancelled: the thread was interrupted.");
    }

    public void progress(String stage, long done, long total) {
        Consumer<Progress> listener = options.progress();
        synchronized (listener) {
            listener.accept(new Progress(stage, done, total));
        }
    }

    /** Runs tasks 0 to count - 1. Returns, or throws the first failure, only when none is running any more. */
    public void parallel(int count, IntConsumer task) {
        int threads = count <= 1 ? 1 : Math.min(count, options.threads());
        if (threads == 1) {
            for (int i = 0; i < count; i++) {
                checkpoint();
                task.accept(i);
            }
        } else {
            new TaskBatch(this, count, task).run(threads - 1);
        }
    }

    /** As {@link #parallel}, but on the calling thread alone when the tasks cover too few rows to repay a thread. */
    public void parallel(int count, long rows, IntConsumer task) {
        if (rows < FEW_ROWS) {
            for (int i = 0; i < count; i++) {
                task.accept(i);
            }
        } else {
            parallel(count, task);
        }
    }

    /** Covers tasks 0 to count - 1 in a few parallel runs, so that the tasks of a run can share their buffers. */
    public void runs(int count, long rows, RangeTask task) {
        if (rows < FEW_ROWS) {
            task.run(0, count);
        } else {
            int runs = (int) Math.min(count, RUNS_PER_THREAD * (long) options.threads());
            parallel(runs, run -> task.run((int) ((long) run * count / runs), (int) ((run + 1L) * count / runs)));
        }
    }

    /** Computes a value for each task, in parallel. */
    public <T> List<T> map(int count, long rows, IntFunction<T> task) {
        List<T> results = new ArrayList<>(Collections.nCopies(count, null));
        parallel(count, rows, i -> results.set(i, task.apply(i)));
        return results;
    }

    /** Covers the rows in parallel blocks. Each block starts at a multiple of {@link #BLOCK}. */
    public void blocks(int rows, RangeTask task) {
        parallel(blockCount(rows), block -> task.run(block * BLOCK, (int) Math.min(rows, (block + 1L) * BLOCK)));
    }

    public static int blockCount(int rows) {
        return (int) ((rows + (long) BLOCK - 1) / BLOCK);
    }

    /** Work that gives a value, and may fail with a checked exception. */
    public interface Task<T, E extends Exception> {
        T run() throws E;
    }

    /**
     * Runs a task that may block in a driver, on the calling thread. No thread outlives the call.
     *
     * @param check throws the reason why the task must end, which then replaces the task's own result or failure
     * @param stop makes the task end. Drivers forget a request that comes between two statements, so it is repeated.
     */
    public static <T, E extends Exception> T watch(Runnable check, Runnable stop, Task<T, E> task) throws E {
        return Watchdog.run(check, stop, task);
    }

    /** Runs a task of the current job on a thread with a stack of this size. An interrupt is passed on to it. */
    public static <T, E extends Exception> T withStack(long bytes, Class<E> failure, Task<T, E> task) throws E {
        return Threads.withStack(bytes, failure, task);
    }
}
