package dev.tieout.table.internal.job;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/** Numbered tasks that the calling thread and its helpers take in turn. */
final class TaskBatch {
    private final Job job;
    private final int count;
    private final IntConsumer task;
    private final @Nullable MemoryAccount memory = MemoryAccount.current();
    private final List<Thread> active = new ArrayList<>();
    private final Set<Thread> stopped = new HashSet<>();
    private int next;
    private @Nullable Throwable failure;

    TaskBatch(Job job, int count, IntConsumer task) {
        this.job = job;
        this.count = count;
        this.task = task;
    }

    void run(int helpers) {
        List<Thread> started = new ArrayList<>();
        Executor executor = job.options().executor().orElse(job -> {
            Thread thread = new Thread(job, "tieout-worker");
            thread.setDaemon(true);
            thread.start();
            started.add(thread);
        });
        try {
            for (int i = 0; i < helpers; i++) {
                executor.execute(this::help);
            }
        } catch (RejectedExecutionException expected) {
            // The caller does the share of any helper that the executor refuses.
        }
        drain();
        boolean interrupted = awaitRunningTasks();
        for (Thread thread : started) {
            interrupted |= Threads.awaitEnd(thread);
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
            job.checkpoint();
        }
        rethrowFailure();
    }

    private void help() {
        if (memory == null) {
            drain();
        } else {
            memory.run(() -> {
                drain();
                return this;
            });
        }
    }

    private void drain() {
        for (int i = claim(); i >= 0; i = claim()) {
            try {
                job.checkpoint();
                task.accept(i);
            } catch (RuntimeException | Error e) {
                fail(e);
            } finally {
                release();
            }
        }
    }

    private synchronized int claim() {
        if (failure != null || next == count) {
            return -1;
        }
        active.add(Thread.currentThread());
        return next++;
    }

    private synchronized void release() {
        active.remove(Thread.currentThread());
        if (stopped.remove(Thread.currentThread())) {
            Thread.interrupted();
        }
        notifyAll();
    }

    /** Interrupts the other tasks, so that a failure does not wait for a long query beside it. */
    private synchronized void fail(Throwable cause) {
        if (failure == null) {
            failure = cause;
            for (Thread thread : active) {
                if (!thread.equals(Thread.currentThread()) && !thread.isInterrupted()) {
                    stopped.add(thread);
                    thread.interrupt();
                }
            }
        }
    }

    private synchronized boolean awaitRunningTasks() {
        boolean interrupted = false;
        while (!active.isEmpty()) {
            try {
                wait();
            } catch (InterruptedException e) {
                interrupted = true;
                fail(e);
            }
        }
        return interrupted;
    }

    private synchronized void rethrowFailure() {
        if (failure instanceof Error error) {
            throw error;
        }
        if (failure instanceof RuntimeException exception) {
            throw exception;
        }
    }
}
