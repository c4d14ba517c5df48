package dev.tieout.table.internal.job;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tieout.table.TieoutException;
import dev.tieout.table.TieoutException.Code;
import java.io.IOException;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;

class WatchdogTest {
    private final CountDownLatch stopped = new CountDownLatch(1);

    @Test
    void aJobThatEndsInTimeGivesItsResultAndLeavesNoThread() {
        String result = Watchdog.run(() -> {}, stopped::countDown, () -> "done");

        assertThat(result).isEqualTo("done");
        assertThat(stopped.getCount()).isOne();
        assertThat(Thread.interrupted()).isFalse();
        assertThat(Thread.getAllStackTraces().keySet())
                .noneMatch(thread -> thread.getName().equals("tieout-watchdog"));
    }

    @Test
    void aJobThatIsAlreadyLateNeverStarts() {
        AtomicBoolean started = new AtomicBoolean();

        assertThatThrownBy(
                        () -> Watchdog.run(lateWhen(new AtomicBoolean(true)), () -> {}, () -> started.getAndSet(true)))
                .hasMessage("Late.");
        assertThat(started).isFalse();
    }

    @Test
    void aBlockedJobIsStoppedAndTheReasonReplacesItsFailure() {
        AtomicBoolean late = new AtomicBoolean();

        assertThatThrownBy(() -> Watchdog.run(lateWhen(late), stopped::countDown, () -> {
                    late.set(true);
                    stopped.await();
                    throw new IOException("The driver's own error");
                }))
                .hasMessage("Late.")
                .hasFieldOrPropertyWithValue("code", Code.TIMED_OUT);
    }

    @Test
    void anInterruptThatTheDriverSwallowsIsSetAgain() {
        assertThatThrownBy(() -> Watchdog.run(() -> {}, stopped::countDown, () -> {
                    Thread.currentThread().interrupt();
                    while (stopped.getCount() > 0) {
                        Thread.onSpinWait();
                    }
                    return Thread.interrupted();
                }))
                .hasFieldOrPropertyWithValue("code", Code.CANCELLED);
        assertThat(Thread.interrupted()).isTrue();
    }

    private static Runnable lateWhen(AtomicBoolean late) {
        return () -> {
            if (late.get()) {
                throw new TieoutException(Code.TIMED_OUT, "Late.");
            }
        };
    }
}
