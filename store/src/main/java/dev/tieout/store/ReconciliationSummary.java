package dev.tieout.store;

import dev.tieout.close.SideAmounts;
import dev.tieout.reconcile.Overview;
import java.time.Instant;

/**
 * What a list shows of a stored reconciliation.
 *
 * @param name its name on the shelf
 * @param overview its rows by status
 * @param openAmounts the total of each source's Open rows, by currency; none where that is zero or no amount is known
 * @param version its {@link dev.tieout.reconcile.Reconciliation#version()}
 * @param lastChange when the last step was taken
 * @param lastChangedBy who took it, or empty
 */
public record ReconciliationSummary(
        String name,
        Overview overview,
        SideAmounts openAmounts,
        int version,
        Instant lastChange,
        String lastChangedBy) {}
