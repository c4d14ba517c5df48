package dev.tieout.table.internal.job;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tieout.table.RunOptions;
import dev.tieout.table.TieoutException.Code;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JobTest {
    private static final RunOptions FOUR_THREADS = RunOptions.defaults().withThreads(4);

    @Test
    void noThreadOutlivesTheCall() {
        Set<Thread> threads = ConcurrentHashMap.newKeySet();
        Job.start(FOUR_THREADS).parallel(100, task -> threads.add(Thread.currentThread()));
        threads.remove(Thread.currentThread());
        assertThat(threads).noneMatch(Thread::isAlive);
    }

    @Test
    void anExecutorThatNeverRunsCannotStallTheJob() {
        AtomicInteger done = new AtomicInteger();
        Job.start(FOUR_THREADS.withExecutor(job -> {})).parallel(10, task -> done.incrementAndGet());
        assertThat(done).hasValue(10);
    }

    @Test
    void aFailureStopsTheOtherTasksAndIsTheOneThrown() {
        CountDownLatch waiting = new CountDownLatch(1);
        assertThatThrownBy(() -> Job.start(FOUR_THREADS).parallel(2, task -> {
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
        assertThatThrownBy(() -> Job.start(FOUR_THREADS).parallel(8, task -> {}))
                .hasFieldOrPropertyWithValue("code", Code.CANCELLED);
        assertThat(Thread.interrupted()).isTrue();
    }

    /** The helper takes the only slow task, so the caller is interrupted while it waits for that. */
    @Test
    void anInterruptReachesAHelperAndLeavesItsThreadClean() {
        Thread caller = Thread.currentThread();
        CountDownLatch helping = new CountDownLatch(1);
        CompletableFuture<Boolean> helperStaysInterrupted = new CompletableFuture<>();
        Executor pool = job -> new Thread(() -> {
                    job.run();
                    helperStaysInterrupted.complete(Thread.interrupted());
                })
                .start();

        assertThatThrownBy(() -> Job.start(FOUR_THREADS.withExecutor(pool)).parallel(2, task -> {
                    if (Thread.currentThread().equals(caller)) {
                        spinUntil(() -> helping.getCount() == 0);
                    } else if (helping.getCount() > 0) {
                        helping.countDown();
                        spinUntil(() -> caller.getState() == Thread.State.WAITING);
                        caller.interrupt();
                        spinUntil(Thread.currentThread()::isInterrupted);
                    }
                }))
                .hasFieldOrPropertyWithValue("code", Code.CANCELLED);
        assertThat(Thread.interrupted()).isTrue();
        assertThat(helperStaysInterrupted.join()).isFalse();
    }

    private static void spinUntil(BooleanSupplier condition) {
        while (!condition.getAsBoolean()) {
            Thread.onSpinWait();
        }
    }

    @Test
    void aDeadlineEndsTheJob() {
        assertThatThrownBy(() ->
                        Job.start(FOUR_THREADS.withTimeout(Duration.ofNanos(1))).parallel(1000, task -> {}))
                .hasFieldOrPropertyWithValue("code", Code.TIMED_OUT);
    }

    @Test
    void aLateJobStopsOnOneThreadToo() {
        Job job = Job.start(RunOptions.defaults().withThreads(1).withTimeout(Duration.ofNanos(1)));

        assertThatThrownBy(() -> job.blocks(1, (from, to) -> {})).hasFieldOrPropertyWithValue("code", Code.TIMED_OUT);
        assertThatThrownBy(job::remainingOptions).hasFieldOrPropertyWithValue("code", Code.TIMED_OUT);
        assertThat(job.remaining()).isEqualTo(Duration.ofNanos(1));
    }

    @Test
    void aPartOfAJobGetsTheTimeThatIsLeft() {
        assertThat(Job.start().remainingOptions().timeout()).isBetween(Duration.ofMinutes(30), Duration.ofHours(1));
        assertThat(Job.start(FOUR_THREADS.withTimeout(ChronoUnit.FOREVER.getDuration()))
                        .remaining())
                .isGreaterThan(Duration.ofDays(36_000));
    }

    @ParameterizedTest
    @CsvSource({
        "1, 9, 1000000, 0",
        "4, 9, 1000000, 3",
        "4, 2, 1000000, 1",
        "4, 1, 1000000, 0",
        "4, 9, 8191, 0",
        "4, 9, 8192, 3"
    })
    void helpersAreBorrowedOnlyWhereTheyRepay(int threads, int tasks, long rows, int helpers) {
        List<Runnable> borrowed = new ArrayList<>();
        List<Integer> covered = new ArrayList<>();
        Job job = Job.start(RunOptions.defaults().withThreads(threads).withExecutor(borrowed::add));

        List<Integer> mapped = job.map(tasks, rows, task -> task);
        job.runs(tasks, rows, (from, to) -> IntStream.range(from, to).forEach(covered::add));

        assertThat(mapped)
                .isEqualTo(covered)
                .isEqualTo(IntStream.range(0, tasks).boxed().toList());
        assertThat(borrowed).hasSize(2 * helpers);
    }

    @Test
    void anExecutorThatRefusesCostsOnlyTime() {
        Job job = Job.start(FOUR_THREADS.withExecutor(helper -> {
            throw new RejectedExecutionException();
        }));

        assertThat(job.map(3, Job.BLOCK, task -> task)).containsExactly(0, 1, 2);
        assertThatThrownBy(() -> job.parallel(3, task -> {
                    throw new StackOverflowError();
                }))
                .isInstanceOf(StackOverflowError.class);
    }

    @Test
    void optionsAreCheckedAndKeepEachOther() {
        Clock clock = Clock.fixed(Instant.EPOCH, ZoneOffset.UTC);
        RunOptions options = RunOptions.defaults()
                .withClock(clock)
                .withTimeout(Duration.ofSeconds(5))
                .withThreads(1);

        assertThat(options).hasToString("RunOptions[timeout PT5S, 1 thread]");
        assertThat(options.clock()).isSameAs(clock);
        assertThat(RunOptions.defaults().threads())
                .isEqualTo(Runtime.getRuntime().availableProcessors());
        assertThatThrownBy(() -> options.withThreads(0)).hasMessage("A job needs one thread at least.");
        assertThatThrownBy(() -> options.withTimeout(Duration.ZERO)).hasMessage("A timeout must be longer than zero.");
        assertThatThrownBy(() -> options.withTimeout(Duration.ofSeconds(-1)))
                .hasMessage("A timeout must be longer than zero.");
    }
}
