package dev.tieout.table.internal.column;

import dev.tieout.table.RowOrigin;
import dev.tieout.table.internal.job.Heap;
import dev.tieout.table.internal.rows.IntList;
import dev.tieout.table.internal.spec.Lists;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.IntToLongFunction;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The origins of a table's rows. Each is a code: the number of its place, counted from 1, above its line. 0 is unknown.
 * Rows on consecutive lines are one run, so a plain file takes a few bytes.
 */
final class RowOrigins {
    static final RowOrigins NONE = new RowOrigins(List.of(), new int[1], new long[1]);

    private final List<RowOrigin> places;
    /** The first row of each run, or null where each row has a code of its own. */
    private final int @Nullable [] starts;

    private final long[] codes;

    private RowOrigins(List<RowOrigin> places, int @Nullable [] starts, long[] codes) {
        this.places = places;
        this.starts = starts;
        this.codes = codes;
    }

    static RowOrigins of(RowOrigin place, int rows, IntUnaryOperator numbers) {
        return of(List.of(place.at(0)), rows, row -> (1L << 32) | numbers.applyAsInt(row));
    }

    static RowOrigins of(List<RowOrigin> places, int rows, IntToLongFunction codeOfRow) {
        if (places.isEmpty()) {
            return NONE;
        }
        IntList starts = new IntList();
        long expected = -1;
        for (int row = 0; row < rows && starts.size() <= rows / 4 + 1; row++) {
            long code = codeOfRow.applyAsLong(row);
            if (code != expected) {
                starts.add(row);
            }
            expected = code == 0 ? 0 : code + 1;
        }
        int[] runs = starts.size() <= rows / 4 + 1 ? starts.toArray() : null;
        int count = runs == null ? rows : runs.length;
        long[] codes = Heap.allocate(8L * count, () -> new long[count]);
        for (int i = 0; i < count; i++) {
            codes[i] = codeOfRow.applyAsLong(runs == null ? i : runs[i]);
        }
        return new RowOrigins(List.copyOf(places), runs, codes);
    }

    List<RowOrigin> places() {
        return places;
    }

    long code(int row) {
        if (starts == null) {
            return codes[row];
        }
        int found = Arrays.binarySearch(starts, row);
        int run = found >= 0 ? found : -found - 2;
        return codes[run] == 0 ? 0 : codes[run] + row - starts[run];
    }

    Optional<RowOrigin> at(int row) {
        long code = code(row);
        return code == 0
                ? Optional.empty()
                : Optional.of(places.get((int) (code >>> 32) - 1).at((int) code));
    }

    RowOrigins take(int[] rows) {
        return of(places, rows.length, i -> rows[i] < 0 ? 0 : code(rows[i]));
    }

    RowOrigins plus(int rows, RowOrigins later, int laterRows) {
        List<RowOrigin> all =
                Lists.plus(places, later.places).stream().distinct().toList();
        long[] moved = later.places.stream()
                .mapToLong(place -> (all.indexOf(place) + 1L) << 32)
                .toArray();
        return of(all, rows + laterRows, row -> {
            long code = row < rows ? code(row) : later.code(row - rows);
            return row < rows || code == 0 ? code : moved[(int) (code >>> 32) - 1] | (int) code;
        });
    }
}
