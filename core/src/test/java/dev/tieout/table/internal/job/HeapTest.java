package dev.tieout.table.internal.job;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tieout.table.ColumnType;
import dev.tieout.table.RunOptions;
import dev.tieout.table.Table;
import dev.tieout.table.TieoutException.Code;
import java.util.List;
import org.junit.jupiter.api.Test;

class HeapTest {
    private static final RunOptions THOUSAND =
            RunOptions.defaults().withMemoryLimit(1000).withThreads(2);

    @Test
    void whatCannotFitIsRefusedBeforeItIsTried() {
        long heap = Runtime.getRuntime().maxMemory();
        assertThat(Heap.allocate(heap / 100 * 34, () -> "made")).isEqualTo("made");
        assertThatThrownBy(() -> Heap.allocate(heap / 100 * 36, () -> "made"))
                .hasMessageContainingAll("that a job may take of the Java heap. Raise -Xmx", "WarehouseReconciliation");
    }

    @Test
    void aJobsRequestsAddUpOnAllItsThreads() {
        Job job = Job.start(THOUSAND);
        Heap.step(THOUSAND, () -> job.parallel(10, task -> Heap.reserve(100)));
        assertThatThrownBy(() -> Heap.step(THOUSAND, () -> job.parallel(11, task -> Heap.reserve(100))))
                .hasFieldOrPropertyWithValue("code", Code.LIMIT_EXCEEDED)
                .hasMessageStartingWith(
                        "The data is larger than the 1,000 bytes that RunOptions.withMemoryLimit allows.");
    }

    @Test
    void aStepGivesBackWhatItTookAndATableCountsOnce() {
        Table table =
                Table.builder().column("A", ColumnType.NUMBER).row(1).row(2).build();
        Heap.step(THOUSAND, () -> {
            Heap.step(() -> {
                Heap.hold(table, table.select("A"));
                Heap.reserve(200);
                assertThat(Heap.replace(100, 300, Heap::free)).isEqualTo(484);
                assertThat(Heap.free()).isEqualTo(584);
            });
            assertThat(Heap.free()).isEqualTo(984);
        });
        assertThat(Heap.free()).isEqualTo(RunOptions.defaults().memoryLimit());
    }

    @Test
    void aLimitIsPositive() {
        assertThatThrownBy(() -> THOUSAND.withMemoryLimit(0)).hasMessage("A memory limit must be more than zero.");
    }

    @Test
    void aHeapThatTheHostHasFilledIsARefusalToo() {
        assertThatThrownBy(() -> Heap.guard(() -> new long[Integer.MAX_VALUE]))
                .hasFieldOrPropertyWithValue("code", Code.LIMIT_EXCEEDED)
                .hasCauseInstanceOf(OutOfMemoryError.class);
    }

    @Test
    void arraysGrowByHalfUpToTheLargest() {
        int largest = Integer.MAX_VALUE - 16;
        assertThat(List.of(Heap.grown(1000, 1001), Heap.grown(10, 500), Heap.grown(largest - 1, largest)))
                .containsExactly(1516, 500, largest);
        assertThatThrownBy(() -> Heap.grown(largest, largest + 1L))
                .hasMessageStartingWith("A column holds 2 GB of text");
    }
}
