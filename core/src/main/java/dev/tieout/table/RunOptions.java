package dev.tieout.table;

import static java.util.Objects.requireNonNull;

import dev.tieout.table.TieoutException.Code;
import dev.tieout.table.internal.spec.Require;
import dev.tieout.table.internal.text.Wording;
import java.time.Clock;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * How a job runs. Immutable; none of the options changes which rows match.
 *
 * <pre>{@code
 * RunOptions options = RunOptions.defaults().withTimeout(Duration.ofMinutes(5)).withThreads(2);
 * Table rows = query.run(source, options);
 * }</pre>
 */
public final class RunOptions {
    /** The rest of the heap is for the collector to work in, and for objects too small to count. */
    private static final long DEFAULT_MEMORY_LIMIT = Runtime.getRuntime().maxMemory() / 10 * 7;

    private static final RunOptions DEFAULTS =
            new RunOptions(Duration.ofHours(1), 0, DEFAULT_MEMORY_LIMIT, null, Clock.systemUTC(), progress -> {});

    private final Duration timeout;
    private final int threads;
    private final long memoryLimit;
    private final @Nullable Executor executor;
    private final Clock clock;
    private final Consumer<Progress> listener;

    private RunOptions(
            Duration timeout,
            int threads,
            long memoryLimit,
            @Nullable Executor executor,
            Clock clock,
            Consumer<Progress> listener) {
        this.timeout = timeout;
        this.threads = threads;
        this.memoryLimit = memoryLimit;
        this.executor = executor;
        this.clock = clock;
        this.listener = listener;
    }

    /** Returns a timeout of one hour, a thread for each processor, 70% of the heap, and the system clock in UTC. */
    public static RunOptions defaults() {
        return DEFAULTS;
    }

    /**
     * Fails the job with {@link Code#TIMED_OUT} once it has run this long.
     *
     * @throws TieoutException with {@code INVALID_ARGUMENT} unless it is above zero
     */
    public RunOptions withTimeout(Duration timeout) {
        Require.that(!timeout.isNegative() && !timeout.isZero(), "A timeout must be longer than zero.");
        return new RunOptions(timeout, threads, memoryLimit, executor, clock, listener);
    }

    /**
     * Uses at most this many threads, the caller's included.
     *
     * @throws TieoutException with {@code INVALID_ARGUMENT} unless it is above zero
     */
    public RunOptions withThreads(int threads) {
        Require.that(threads >= 1, "A job needs one thread at least.");
        return new RunOptions(timeout, threads, memoryLimit, executor, clock, listener);
    }

    /**
     * Fails the job with {@link Code#LIMIT_EXCEEDED} before it takes more than this much of the Java heap. The tables that
     * it is given count, as do its working data and its result. Nothing else in the heap does, so jobs that run side by
     * side need limits that fit it together.
     *
     * @throws TieoutException with INVALID_ARGUMENT if the limit is not positive
     */
    public RunOptions withMemoryLimit(long bytes) {
        Require.that(bytes > 0, "A memory limit must be more than zero.");
        return new RunOptions(timeout, threads, bytes, executor, clock, listener);
    }

    /** Borrows helper threads from the executor. The caller works too, so a busy executor cannot stall the job. */
    public RunOptions withExecutor(Executor executor) {
        return new RunOptions(timeout, threads, memoryLimit, requireNonNull(executor), clock, listener);
    }

    /** Takes the times in history and evidence from this clock. */
    public RunOptions withClock(Clock clock) {
        return new RunOptions(timeout, threads, memoryLimit, executor, requireNonNull(clock), listener);
    }

    /** Tells the listener how long work advances. It may be called from any of the job's threads, one at a time. */
    public RunOptions withProgress(Consumer<Progress> listener) {
        return new RunOptions(timeout, threads, memoryLimit, executor, clock, requireNonNull(listener));
    }

    /** Returns how long a job may run. */
    public Duration timeout() {
        return timeout;
    }

    /** Returns the most threads that a job uses. */
    public int threads() {
        return threads > 0 ? threads : Runtime.getRuntime().availableProcessors();
    }

    /** Returns the most bytes of the Java heap that a job may take. */
    public long memoryLimit() {
        return memoryLimit;
    }

    /** Returns the executor. Without one, a job starts its own threads and ends them before it returns. */
    public Optional<Executor> executor() {
        return Optional.ofNullable(executor);
    }

    /** Returns the clock for history and evidence. */
    public Clock clock() {
        return clock;
    }

    /** Returns the progress listener. */
    public Consumer<Progress> progress() {
        return listener;
    }

    @Override
    public String toString() {
        return "RunOptions[timeout " + timeout + ", " + Wording.count(threads(), "thread") + "]";
    }
}
