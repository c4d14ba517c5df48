package dev.tieout.reconcile;

import dev.tieout.reconcile.internal.EndToEnd;
import dev.tieout.reconcile.internal.ReconciliationState;
import dev.tieout.table.ColumnType;
import dev.tieout.table.Table;
import dev.tieout.table.TieoutException;
import java.util.Map;

/**
 * Two reconciliations that share a source, such as orders with a processor's report and that report with the bank. Immutable.
 *
 * <pre>{@code
 * ReconciliationChain chain = ReconciliationChain.of(ordersToProcessor, processorToBank);
 * chain.stateOf(7);
 * }</pre>
 *
 * <p>A row of the shared source is recognised by all the columns that its two tables have in common. Where a row leads to
 * several, or to rows that are alike in those columns, it has the state of the one that is furthest from done.
 */
public final class ReconciliationChain {
    private final EndToEnd traced;

    private ReconciliationChain(EndToEnd traced) {
        this.traced = traced;
    }

    /**
     * Chains the first one's source2 to the second one's source1.
     *
     * @throws TieoutException with {@code INVALID_ARGUMENT} if those have no column in common
     */
    public static ReconciliationChain of(Reconciliation first, Reconciliation second) {
        ReconciliationState start = ReconciliationState.of(first);
        return new ReconciliationChain(start.guard(() -> new EndToEnd(start, ReconciliationState.of(second))));
    }

    /**
     * Returns the state of a row of the first source.
     *
     * @throws TieoutException with {@code ACTION_REFUSED} if that source has no such row
     */
    public ChainState stateOf(long id) {
        return traced.stateOf(id);
    }

    /**
     * Returns each row of the first source as it was given, behind ID, STATE, FIRST_MATCH_ID and SECOND_MATCH_ID. The last is
     * NULL unless the row leads to exactly one match.
     */
    public Table rows() {
        return traced.rows();
    }

    /** Returns how many rows of the first source have each state that occurs, in the order of the states. */
    public Map<ChainState, Long> counts() {
        return traced.counts();
    }

    @Override
    public String toString() {
        Table.Builder table = Table.builder().column("State", ColumnType.TEXT).column("Rows", ColumnType.NUMBER);
        counts().forEach((state, count) -> table.row(state.label(), count));
        return table.build().toString();
    }
}
