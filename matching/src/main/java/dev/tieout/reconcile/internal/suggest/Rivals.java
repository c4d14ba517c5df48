package dev.tieout.reconcile.internal.suggest;

import dev.tieout.table.internal.job.Heap;
import dev.tieout.table.internal.job.Job;
import java.util.Arrays;

/**
 * Turns each pair's odds into its chance, given that a row has one partner at most. It is belief propagation: a pair is
 * weighed against its rows' other pairs, each of those for as much as its own far row is still free.
 */
final class Rivals {
    private static final int ROUNDS = 12;

    private Rivals() {}

    static float[] chances(long[] pairs, float[] odds, int itemCount, Job job) {
        Heap.require(8L * pairs.length + 16L * itemCount);
        // What each pair is worth to its left row, and to its right one.
        float[] toLeft = odds.clone();
        float[] toRight = new float[pairs.length];
        double[] totals = new double[itemCount];
        for (int round = 0; round <= ROUNDS; round++) {
            job.checkpoint();
            Arrays.fill(totals, 0);
            for (int i = 0; i < pairs.length; i++) {
                totals[Neighbours.leftOf(pairs[i])] += toLeft[i];
            }
            for (int i = 0; i < pairs.length && round < ROUNDS; i++) {
                toRight[i] = (float) (odds[i] / (1 + Math.max(0, totals[Neighbours.leftOf(pairs[i])] - toLeft[i])));
                totals[Neighbours.rightOf(pairs[i])] += toRight[i];
            }
            for (int i = 0; i < pairs.length && round < ROUNDS; i++) {
                toLeft[i] = (float) (odds[i] / (1 + Math.max(0, totals[Neighbours.rightOf(pairs[i])] - toRight[i])));
            }
        }
        for (int i = 0; i < pairs.length; i++) {
            toLeft[i] /= (float) (1 + totals[Neighbours.leftOf(pairs[i])]);
        }
        return toLeft;
    }
}
