package dev.tieout.reconcile;

import java.math.BigDecimal;

/**
 * What a part payment left of a row. It is a row of its own, and its parent's amount is that much less.
 *
 * @param id the remainder's row
 * @param parentId the row that it was taken from
 * @param column the amount's column in their source
 * @param amount what was left, with the sign that the source gives it
 */
public record Remainder(long id, long parentId, String column, BigDecimal amount) {
    @Override
    public String toString() {
        return "Row " + id + ": " + amount.toPlainString() + " left of row " + parentId;
    }
}
