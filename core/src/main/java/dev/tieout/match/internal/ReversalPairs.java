package dev.tieout.match.internal;

import dev.tieout.match.Condition;
import dev.tieout.match.Tolerance;
import dev.tieout.table.internal.column.Aligned;
import dev.tieout.table.internal.column.Numbers;
import dev.tieout.table.internal.column.WordColumn;
import dev.tieout.table.internal.job.Job;
import dev.tieout.table.internal.rows.Rows;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/** Reversals as pairs: one source's positive rows against its negative ones. */
final class ReversalPairs {
    private ReversalPairs() {}

    /** Returns, for each item, the first item of its match, or -1. */
    static int[] anchors(BoundPass pass, Job job) {
        int[] anchors = Rows.filled(pass.itemCount(), -1);
        for (int side = 0; side < 2; side++) {
            PairsView view = of(pass, side);
            int[] partners = Pairing.partners(view.pairs(), job);
            for (int i = 0; i < partners.length; i++) {
                if (partners[i] >= 0) {
                    anchors[view.items()[i]] = Math.min(view.items()[i], view.items()[partners[i]]);
                }
            }
        }
        return anchors;
    }

    /** Leaves out the items that can match nothing. */
    static PairsView of(BoundPass pass, int side) {
        int start = pass.start(side);
        BitSet usable = pass.usableItems();
        WordColumn amounts = (WordColumn) pass.amounts().side(side);
        int[] positive =
                Rows.where(pass.count(side), row -> usable.get(start + row) && Numbers.signum(amounts, row) > 0);
        int[] negative =
                Rows.where(pass.count(side), row -> usable.get(start + row) && Numbers.signum(amounts, row) < 0);
        List<BoundCondition> conditions = new ArrayList<>();
        for (BoundCondition bound : pass.conditions) {
            conditions.add(BoundCondition.bind(
                    eitherWay(bound.condition()),
                    bound.values().mirrored(side).take(positive, negative),
                    pass.pass.zone()));
        }
        Aligned sizes = Aligned.sameType(amounts.take(positive), Numbers.negated((WordColumn) amounts.take(negative)));
        conditions.add(new BoundCondition(pass.pass.amount().orElseThrow(), sizes, null));
        return pass.asPairs(conditions, Rows.shifted(positive, 0, start), Rows.shifted(negative, 0, start));
    }

    /** The positive row is the earlier one where a receipt is reversed, and the later one where a payment is. */
    private static Condition eitherWay(Condition condition) {
        return condition.tolerance() instanceof Tolerance.Days days
                ? new Condition(condition.source1(), condition.source2(), Tolerance.days((int)
                        Math.min(Integer.MAX_VALUE, Math.max(-(long) days.from(), days.to()))))
                : condition;
    }
}
