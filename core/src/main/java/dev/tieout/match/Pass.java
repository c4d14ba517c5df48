package dev.tieout.match;

import dev.tieout.table.internal.spec.Require;
import dev.tieout.table.internal.text.Names;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;

/**
 * One step of a {@link MatchSpec}, as data. Build passes with that class.
 *
 * @param name what matches record as their maker; empty for "Pass n"
 * @param conditions what rows must agree on; for sums and subsets, the key
 * @param mode how rows that agree are put together
 * @param nullsMatch whether NULL equals NULL
 * @param zone where an instant's calendar day is taken
 */
public record Pass(String name, List<Condition> conditions, Mode mode, boolean nullsMatch, ZoneId zone) {
    /** Refuses a pass that cannot run. */
    public Pass {
        conditions = List.copyOf(conditions);
        Require.that(!conditions.isEmpty(), "A pass needs at least one condition.");
        if (mode instanceof Mode.Sums) {
            for (Condition key : conditions) {
                Require.that(
                        key.isExact() || key.tolerance() instanceof Tolerance.Ignoring,
                        "Sums group rows by equal keys, so " + key + " cannot be part of the key.");
            }
        }
    }

    /** Returns the columns that a pass of sums or subsets adds up. */
    public Optional<Condition> amount() {
        if (mode instanceof Mode.Subsets subsets) {
            return Optional.of(new Condition(subsets.source1(), subsets.source2(), Tolerance.exact()));
        }
        return mode instanceof Mode.Sums sums ? Optional.of(sums.amount()) : Optional.empty();
    }

    /** How a pass puts rows together. */
    public sealed interface Mode {
        /** One to one, closest first. */
        record Pairs() implements Mode {}

        /** One to one, where each row is the other's sole candidate. */
        record UniquePairs() implements Mode {}

        /**
         * All rows with one key, where the two sides' totals agree.
         *
         * @param amount the columns to total, and the tolerance between the totals
         */
        record Sums(Condition amount) implements Mode {}

        /**
         * One row against a few rows of the other side that add up to it exactly.
         *
         * @param source1 source1's amount
         * @param source2 source2's amount
         * @param mostRows the largest set tried
         * @param budget the search steps allowed for each key
         */
        record Subsets(String source1, String source2, int mostRows, long budget) implements Mode {
            /** The budget unless another is given. */
            public static final long DEFAULT_BUDGET = 1_000_000;

            /** Refuses limits that allow no search. */
            public Subsets {
                Require.that(mostRows >= 1 && mostRows <= 100, "A subset has from 1 to 100 rows.");
                Require.that(budget >= 1, "A search needs a budget of one step at least.");
            }
        }
    }

    @Override
    public String toString() {
        StringJoiner text = new StringJoiner(", ", name.isEmpty() ? "" : name + ": ", "");
        conditions.forEach(condition -> text.add(condition.toString()));
        if (mode instanceof Mode.UniquePairs) {
            text.add("unique only");
        } else if (mode instanceof Mode.Sums sums) {
            text.add("sums of " + sums.amount());
        } else if (mode instanceof Mode.Subsets subsets) {
            text.add("subsets of up to " + subsets.mostRows() + " rows with " + Names.quote(subsets.source1()) + " = "
                    + Names.quote(subsets.source2()));
        }
        if (nullsMatch) {
            text.add("NULLs match");
        }
        if (!zone.equals(ZoneOffset.UTC)) {
            text.add("days in " + zone);
        }
        return text.toString();
    }
}
