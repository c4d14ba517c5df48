package dev.tieout.table.internal;

import dev.tieout.table.TieoutException;
import dev.tieout.table.TieoutException.Code;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Refuses work that would exhaust the heap, before it does. */
public final class Heap {
    private static final int WORTH_CHECKING = 1 << 16;
    private static final int LARGEST_ARRAY = Integer.MAX_VALUE - 16;

    private Heap() {}

    /** Fails unless this many more bytes fit with a tenth of the heap to spare. */
    public static void require(long bytes) {
        if (bytes >= WORTH_CHECKING && !fits(bytes)) {
            // What counts as used includes garbage, so collect before refusing.
            System.gc();
            if (!fits(bytes)) {
                throw tooLarge(null);
            }
        }
    }

    /** Runs an allocation of about this size. A large array can fail although enough bytes are free in all. */
    public static <T> T allocate(long bytes, Supplier<T> allocation) {
        require(bytes);
        return guard(allocation);
    }

    /** Runs a job that changes nothing but its own objects, so that running out of memory is a clean refusal. */
    public static <T> T guard(Supplier<T> job) {
        try {
            return job.get();
        } catch (OutOfMemoryError e) {
            throw tooLarge(e);
        }
    }

    /** Returns a capacity of at least the needed length, with room to grow. */
    public static int grown(int capacity, long needed) {
        return (int) Math.max(arrayLength(needed), Math.min(LARGEST_ARRAY, capacity + (capacity >> 1) + 16L));
    }

    public static int arrayLength(long needed) {
        if (needed > LARGEST_ARRAY) {
            throw new TieoutException(
                    Code.LIMIT_EXCEEDED,
                    "A column holds 2 GB of text and 2 billion rows at most. Reconcile in the database with WarehouseReconciliation.");
        }
        return (int) needed;
    }

    private static boolean fits(long bytes) {
        Runtime runtime = Runtime.getRuntime();
        return runtime.totalMemory() - runtime.freeMemory() + bytes <= runtime.maxMemory() / 10 * 9;
    }

    public static TieoutException tooLarge(@Nullable Throwable cause) {
        return new TieoutException(
                Code.LIMIT_EXCEEDED,
                "The data is larger than the Java heap of "
                        + (Runtime.getRuntime().maxMemory() >> 20)
                        + " MB can hold. Raise -Xmx, or reconcile in the database with WarehouseReconciliation.",
                cause);
    }
}
