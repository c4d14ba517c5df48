package dev.tieout.reconcile;

import dev.tieout.table.Table;
import dev.tieout.table.internal.text.Wording;

/**
 * One page of a reconciliation's rows.
 *
 * @param rows the columns of {@link Reconciliation#rows()}, then NOTE and ASSIGNEE
 * @param total how many rows all the pages have
 * @param version what to give {@link Reconciliation#asSeenAt} with a decision that is made from this page
 */
public record RowPage(Table rows, long total, int version) {
    @Override
    public String toString() {
        return rows + "\n" + Wording.count(total, "row") + " in all, at version " + version + ".";
    }
}
