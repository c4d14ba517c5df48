package dev.tieout.reconcile.internal.suggest;

import dev.tieout.table.internal.job.Heap;
import dev.tieout.table.internal.rows.Rows;
import java.util.Arrays;

/**
 * Sorts the gaps between values into bands, and tells how often an unrelated row lies in each. A small gap says much where
 * values are sparse, and little where they crowd.
 */
final class GapBands {
    private final double[] edges;
    private final double span;
    private final double[] sorted;

    /**
     * @param values NaN where a row has none
     * @param edges the largest gap of each band but the last
     * @param span over which rows that were not seen are taken to spread
     */
    GapBands(double[] values, double[] edges, double span) {
        this.edges = edges;
        this.span = span;
        Heap.reserve(8L * values.length);
        this.sorted = Arrays.stream(values)
                .filter(value -> !Double.isNaN(value))
                .sorted()
                .toArray();
    }

    int bandOf(double gap) {
        int band = 0;
        while (band < edges.length && gap > edges[band]) {
            band++;
        }
        return band;
    }

    /** Returns, for each band around one row's value, the share of unrelated rows in it. */
    double[] sharesAround(double value) {
        double[] shares = new double[edges.length + 1];
        int nearer = 1;
        double unseenNearer = 0;
        for (int band = 0; band < shares.length; band++) {
            boolean isLast = band == edges.length;
            int within = isLast ? sorted.length : countWithin(value, edges[band]);
            double unseen = isLast ? 1 : 2 * edges[band] / span;
            // The partner in question is one of the rows in its band.
            shares[band] = shareOf(Math.max(0, within - nearer - 1) + OpenItems.UNSEEN_ROWS * (unseen - unseenNearer));
            nearer = within;
            unseenNearer = unseen;
        }
        return shares;
    }

    /** Returns the share of the rows, beside a pair, that have exactly this value. */
    double shareEqualTo(double value) {
        return shareOf(Math.max(0, countWithin(value, 0) - 2));
    }

    private double shareOf(double rows) {
        return rows / (sorted.length + OpenItems.UNSEEN_ROWS);
    }

    private int countWithin(double value, double gap) {
        return countBelow(Math.nextUp(value + gap)) - countBelow(value - gap);
    }

    private int countBelow(double value) {
        return Rows.firstWhere(0, sorted.length, place -> sorted[place] >= value);
    }
}
