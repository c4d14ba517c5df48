package dev.tieout.table.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tieout.table.RunOptions;
import dev.tieout.table.TieoutException.Code;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class WorkTest {
    private static final RunOptions FOUR_THREADS = RunOptions.defaults().withThreads(4);

    @Test
    void noThreadOutlivesTheCall() {
        Set<Thread> threads = ConcurrentHashMap.newKeySet();
        Work.start(FOUR_THREADS).parallel(100, task -> threads.add(Thread.currentThread()));
        threads.remove(Thread.currentThread());
        assertThat(threads).noneMatch(Thread::isAlive);
    }

    @Test
    void anExecutorThatNeverRunsCannotStallTheJob() {
        AtomicInteger done = new AtomicInteger();
        Work.start(FOUR_THREADS.withExecutor(job -> {})).parallel(10, task -> done.incrementAndGet());
        assertThat(done).hasValue(10);
    }

    @Test
    void aFailureStopsTheOtherTasksAndIsTheOneThrown() {
        CountDownLatch waiting = new CountDownLatch(1);
        assertThatThrownBy(() -> Work.start(FOUR_THREADS).parallel(2, task -> {
                    try {
                        if (task == 0) {
                            waiting.countDown();
                            new CountDownLatch(1).await();
                        }
                        waiting.await();
                    } catch (InterruptedException e) {
                        throw new IllegalStateException("second", e);
                    }
                    throw new IllegalStateException("first");
                }))
                .hasMessage("first");
        assertThat(Thread.interrupted()).isFalse();
    }

    @Test
    void anInterruptCancelsAndStaysSet() {
        Thread.currentThread().interrupt();
        assertThatThrownBy(() -> Work.start(FOUR_THREADS).parallel(8, task -> {}))
                .hasFieldOrPropertyWithValue("code", Code.CANCELLED);
        assertThat(Thread.interrupted()).isTrue();
    }

    @Test
    void aDeadlineEndsTheJob() {
        assertThatThrownBy(() -> Work.start(FOUR_THREADS.withTimeout(Duration.ofNanos(1)))
                        .parallel(1000, task -> {}))
                .hasFieldOrPropertyWithValue("code", Code.TIMED_OUT);
    }

    @Test
    void whatCannotFitTheHeapIsRefused() {
        assertThatThrownBy(() -> Heap.require(Runtime.getRuntime().maxMemory()))
                .hasMessageContaining("WarehouseReconciliation");
    }
}
