package dev.tieout.embedded.internal;

import dev.tieout.table.internal.job.Job;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Semaphore;
import java.util.function.Consumer;
import org.duckdb.DuckDBChunkedResult;
import org.duckdb.DuckDBDataChunkReader;
import org.jspecify.annotations.Nullable;

/**
 * Hands a result's chunks to a reader, one at a time and in order. A second thread reads a long result while this one
 * fetches, which only this one may do: DuckDB runs the query on the stack of whoever fetches.
 */
final class ChunkRelay {
    private static final int FEW_ROWS = 1 << 15;
    private static final int MOST_WAITING = 8;
    private static final long PROGRESS_EVERY = 1 << 17;

    private final Thread fetcher = Thread.currentThread();
    private final DuckDBChunkedResult result;
    private final Driver driver;
    private final Job job;
    private final Consumer<DuckDBDataChunkReader> reader;
    private final Queue<DuckDBDataChunkReader> waiting = new ConcurrentLinkedQueue<>();
    private final Semaphore news = new Semaphore(0);
    private volatile boolean hasEnded;
    private volatile @Nullable Throwable helpersFailure;
    private long rows;

    ChunkRelay(DuckDBChunkedResult result, Driver driver, Job job, Consumer<DuckDBDataChunkReader> reader) {
        this.result = result;
        this.driver = driver;
        this.job = job;
        this.reader = reader;
    }

    /** Returns the number of rows. */
    long run() {
        try {
            while (rows < FEW_ROWS && fetch()) {
                readOldest();
            }
            if (!hasEnded) {
                job.parallel(2, task -> {
                    if (Thread.currentThread().equals(fetcher)) {
                        fetchTheRest();
                    } else {
                        help();
                    }
                });
            }
            if (helpersFailure instanceof RuntimeException failure) {
                throw failure;
            }
            if (helpersFailure instanceof Error failure) {
                throw failure;
            }
            while (!waiting.isEmpty()) {
                readOldest();
            }
            return rows;
        } finally {
            waiting.forEach(driver::destroy);
        }
    }

    private void fetchTheRest() {
        try {
            while (!hasEnded && fetch()) {
                news.release();
                // There may be no helper.
                if (waiting.size() > MOST_WAITING) {
                    readOldest();
                }
            }
        } finally {
            hasEnded = true;
            news.release();
        }
    }

    /** It keeps its failure, since throwing one would interrupt the fetcher, and that means that the query was cancelled. */
    private void help() {
        try {
            while (!hasEnded) {
                news.acquire();
                readOldest();
            }
        } catch (InterruptedException e) {
            helpersFailure = Job.cancelled();
        } catch (RuntimeException | Error e) {
            helpersFailure = e;
        } finally {
            hasEnded = true;
        }
    }

    private boolean fetch() {
        job.checkpoint();
        if (!result.nextChunk()) {
            hasEnded = true;
            return false;
        }
        long before = rows;
        rows += result.chunk().rowCount();
        waiting.add(driver.detachChunk(result));
        if (before / PROGRESS_EVERY != rows / PROGRESS_EVERY) {
            job.progress("Fetching", rows, -1);
        }
        return true;
    }

    private synchronized void readOldest() {
        DuckDBDataChunkReader chunk = waiting.poll();
        if (chunk != null) {
            try {
                reader.accept(chunk);
            } finally {
                driver.destroy(chunk);
            }
        }
    }
}
