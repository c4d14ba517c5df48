package dev.tieout.match.internal;

import static java.util.Objects.requireNonNullElse;

import dev.tieout.match.ColumnPair;
import dev.tieout.match.Condition;
import dev.tieout.match.Pass;
import dev.tieout.match.Tolerance;
import dev.tieout.table.internal.column.Aligned;
import dev.tieout.table.internal.column.Column;
import dev.tieout.table.internal.column.ColumnTable;
import dev.tieout.table.internal.column.TextBuilder;
import dev.tieout.table.internal.column.TextColumn;
import java.util.Locale;

/** The unwritten condition that keeps a pass from adding up rows of different currencies. */
final class SameCurrency {
    private SameCurrency() {}

    static boolean appliesTo(Pass pass) {
        return pass.mode() instanceof Pass.Mode.Sums sums
                ? sums.missingAsZero()
                : !(pass.mode() instanceof Pass.Mode.Pairs || pass.mode() instanceof Pass.Mode.UniquePairs);
    }

    static boolean isLackingIn(Pass pass, ColumnPair currency) {
        return appliesTo(pass)
                && pass.conditions().stream()
                        .noneMatch(condition -> condition.source1().equalsIgnoreCase(currency.source1())
                                && condition.source2().equalsIgnoreCase(currency.source2()));
    }

    static BoundCondition bind(ColumnPair currency, ColumnTable left, ColumnTable right) {
        return new BoundCondition(
                new Condition(currency.source1(), currency.source2(), Tolerance.exact()),
                Aligned.sameType(
                        codes(left.column(currency.source1(), "source1")),
                        codes(right.column(currency.source2(), "source2"))),
                null);
    }

    /** As in the totals, capitals and spaces do not part a currency, and the rows without one belong together. */
    private static Column codes(Column currencies) {
        if (currencies instanceof TextColumn texts && texts.nulls().isEmpty() && hasOnlyCapitals(texts)) {
            return texts;
        }
        TextBuilder codes = new TextBuilder(currencies.size(), currencies.size());
        for (int row = 0; row < currencies.size(); row++) {
            char[] code = requireNonNullElse(currencies.text(row), "")
                    .strip()
                    .toUpperCase(Locale.ROOT)
                    .toCharArray();
            codes.addChars(code, 0, code.length);
        }
        return codes.build();
    }

    private static boolean hasOnlyCapitals(TextColumn texts) {
        byte[] bytes = texts.bytes();
        int end = texts.start(texts.size());
        int at = 0;
        while (at < end && bytes[at] >= 'A' && bytes[at] <= 'Z') {
            at++;
        }
        return at == end;
    }
}
