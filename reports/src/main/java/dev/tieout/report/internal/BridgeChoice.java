package dev.tieout.report.internal;

import dev.tieout.match.Condition;
import dev.tieout.match.Tolerance;
import dev.tieout.reconcile.Totals;
import dev.tieout.reconcile.internal.ReconciliationState;
import dev.tieout.table.internal.column.Numbers;
import dev.tieout.table.internal.spec.Require;
import dev.tieout.table.internal.text.Names;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The columns of a totals bridge. What the user has not chosen is left to {@link EvidentColumns}. */
public record BridgeChoice(
        @Nullable Condition amount, @Nullable Condition split) {
    public static final BridgeChoice EVIDENT = new BridgeChoice(null, null);

    BridgeChoice totalling(ReconciliationState state, String source1, String source2) {
        Numbers.finite(state.inputs().left().column(source1, "source1"), source1);
        Numbers.finite(state.inputs().right().column(source2, "source2"), source2);
        return new BridgeChoice(resolved(state, source1, source2), split);
    }

    BridgeChoice by(ReconciliationState state, String source1, String source2) {
        return new BridgeChoice(amount, resolved(state, source1, source2));
    }

    static Condition resolved(ReconciliationState state, String source1, String source2) {
        List<String> left = state.source1().columnNames();
        List<String> right = state.source2().columnNames();
        return new Condition(
                left.get(Names.resolve(left, source1, "source1")),
                right.get(Names.resolve(right, source2, "source2")),
                Tolerance.exact());
    }

    Part part(ReconciliationState state) {
        EvidentColumns evident = new EvidentColumns(state);
        Condition summed = amount != null ? amount : evident.amount().orElse(null);
        if (summed == null) {
            Require.that(split == null, "The spec does not show which column is the amount. Name it with totalling().");
            return Part.of("totals", Part.Style.TABLE, "Totals", TableLines.NONE)
                    .noting("No amount was chosen, and the conditions name none.");
        }
        Totals totals = state.totals(summed.source1(), summed.source2());
        Condition by = split != null ? split : evident.currency().orElse(null);
        String heading = "Totals of " + name(summed);
        Part part = by == null
                ? Part.of("totals", Part.Style.STATEMENT, heading, totals.toTable())
                        .noting("The Matched difference is what the matches absorbed.")
                : Part.of(
                                "totals",
                                Part.Style.TABLE,
                                heading + " by " + name(by),
                                totals.by(by.source1(), by.source2()))
                        .noting(
                                "ABSORBED is the part of the difference that lies inside matches. _1 is source1 and _2 is source2.");
        return part.noting(evident.mixedCurrencies(by)
                .map(name -> "These totals add up several currencies: see the column " + Names.quote(name) + ".")
                .orElse(""));
    }

    private static String name(Condition columns) {
        return columns.source1() + (columns.source1().equals(columns.source2()) ? "" : " and " + columns.source2());
    }
}
