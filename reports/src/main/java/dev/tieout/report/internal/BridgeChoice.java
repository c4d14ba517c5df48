package dev.tieout.report.internal;

import dev.tieout.match.ColumnPair;
import dev.tieout.match.ColumnRoles;
import dev.tieout.reconcile.Totals;
import dev.tieout.reconcile.internal.Snapshot;
import dev.tieout.table.internal.column.Column;
import dev.tieout.table.internal.column.Numbers;
import dev.tieout.table.internal.spec.Require;
import dev.tieout.table.internal.text.Names;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The columns of a totals bridge. What the user has not chosen is left to the reconciliation's roles. */
public record BridgeChoice(
        @Nullable ColumnPair amount, @Nullable ColumnPair split) {
    public static final BridgeChoice BY_ROLES = new BridgeChoice(null, null);

    BridgeChoice totalling(Snapshot state, String source1, String source2) {
        Numbers.finite(state.side(0).column(source1, "source1"), source1);
        Numbers.finite(state.side(1).column(source2, "source2"), source2);
        return new BridgeChoice(state.resolved(new ColumnPair(source1, source2)), split);
    }

    BridgeChoice by(Snapshot state, String source1, String source2) {
        return new BridgeChoice(amount, state.resolved(new ColumnPair(source1, source2)));
    }

    Part part(Snapshot state) {
        ColumnRoles roles = state.reconciliation().roles();
        ColumnPair summed = amount != null ? amount : roles.amount().orElse(null);
        if (summed == null) {
            Require.that(split == null, "The spec does not show which column is the amount. Name it with totalling().");
            return Part.of("totals", Part.Style.TABLE, "Totals", TableLines.NONE)
                    .noting("No amount was chosen, and the conditions name none.");
        }
        Totals totals = state.reconciliation().totals(summed.source1(), summed.source2());
        ColumnPair by = split != null ? split : roles.currency().orElse(null);
        String heading = "Totals of " + summed;
        Part part = by == null
                ? Part.of("totals", Part.Style.STATEMENT, heading, totals.toTable())
                        .noting("The Matched difference is what the matches absorbed.")
                : Part.of("totals", Part.Style.TABLE, heading + " by " + by, totals.by(by.source1(), by.source2()))
                        .noting(
                                "ABSORBED is the part of the difference that lies inside matches, and the columns from TOLERANCE on split it. _1 is source1 and _2 is source2.");
        return part.noting(mixedCurrencies(state, by)
                .map(name -> "These totals add up several currencies: see the column " + Names.quote(name) + ".")
                .orElse(""));
    }

    /** Returns a column with several currencies, other than the one that the totals are split by. */
    private static Optional<String> mixedCurrencies(Snapshot state, @Nullable ColumnPair split) {
        return Stream.of(0, 1)
                .flatMap(side -> state.currencyColumns(side).stream()
                        .filter(name -> split == null || !name.equals(side == 0 ? split.source1() : split.source2()))
                        .filter(name -> varies(state.side(side).column(name))))
                .findFirst();
    }

    private static boolean varies(Column column) {
        int first = column.nulls().nextClearBit(0);
        return IntStream.range(first, column.size())
                .anyMatch(row -> !column.isNull(row) && column.compare(row, column, first) != 0);
    }
}
