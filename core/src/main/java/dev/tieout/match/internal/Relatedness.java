package dev.tieout.match.internal;

import dev.tieout.match.Condition;
import dev.tieout.table.internal.column.Grouping;
import dev.tieout.table.internal.job.Heap;
import dev.tieout.table.internal.job.Job;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Tells a near miss from the nearest stranger. Once a condition is relaxed some row is always nearest, but a receipt that
 * shares only a week or a currency with a cheque says nothing about it.
 */
final class Relatedness {
    /** The most rows that share a value which identifies them. */
    private static final int FEW_ROWS = 4;

    /** Numbers are near if their gap is at most one part in this many of the larger. */
    private static final BigDecimal PARTS = BigDecimal.valueOf(4);

    private final BoundPass whole;
    private final Job job;
    private final Map<Condition, Boolean> identifiers = new HashMap<>();

    /** The pass has all the rows that there are to judge a column by. */
    Relatedness(BoundPass whole, Job job) {
        this.whole = whole;
        this.job = job;
    }

    /** Tells whether two rows that meet all but the relaxed conditions have enough in common. */
    boolean holds(BoundPass pass, List<BoundCondition> relaxed, int leftRow, int rightRow) {
        List<BoundCondition> kept = pass.conditions.stream()
                .filter(bound ->
                        !relaxed.contains(bound) && !bound.values().type().isTemporal())
                .toList();
        boolean isAnyNear = false;
        for (BoundCondition bound : relaxed) {
            if (!bound.condition().isInside()
                    && bound.values().left().value(leftRow) instanceof BigDecimal a
                    && bound.values().right().value(rightRow) instanceof BigDecimal b) {
                boolean isNear = a.abs().compareTo(b.abs()) == 0
                        || a.subtract(b).abs().multiply(PARTS).compareTo(a.abs().max(b.abs())) <= 0;
                if (!isNear && a.signum() * b.signum() < 0 && kept.stream().noneMatch(this::identifies)) {
                    return false;
                }
                isAnyNear |= isNear;
            }
        }
        return isAnyNear
                || !kept.isEmpty()
                || pass.conditions.stream()
                        .allMatch(bound -> bound.values().type().isTemporal());
    }

    /** Tells whether a condition asks for equal values, of which few rows have the same. */
    private boolean identifies(BoundCondition kept) {
        return kept.window() == null
                && identifiers.computeIfAbsent(
                        kept.condition(),
                        condition -> Heap.guard(() -> {
                            List<BoundCondition> all = whole.conditions.stream()
                                    .filter(bound -> bound.condition().equals(condition))
                                    .toList();
                            int[] leaders =
                                    Grouping.leaders(BoundPass.keys(all, job), whole.leftCount, whole.rightCount, job);
                            return leaders.length <= (long) FEW_ROWS * Grouping.number(leaders).length;
                        }));
    }
}
