package dev.tieout.match;

import dev.tieout.table.internal.spec.Lists;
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
        long searches = conditions.stream().filter(Condition::isInside).count();
        Require.that(searches <= 1, "A pass can search only one text for a reference.");
        Require.that(
                searches == 0
                        || mode instanceof Mode.Pairs
                        || mode instanceof Mode.UniquePairs
                        || mode instanceof Mode.Sums,
                "Only a pass of pairs or sums can search a text. Sums match a text with all the references that it names.");
        if (mode instanceof Mode.Reversals) {
            for (Condition condition : conditions) {
                Require.that(
                        !(condition.tolerance() instanceof Tolerance.Days days) || (days.from() <= 0 && days.to() >= 0),
                        "Either row of a reversal may come first, so " + condition + " must allow the same day.");
            }
        }
    }

    /** Returns the columns that a pass of sums, subsets or reversals adds up. A pass of groups has them among its conditions. */
    public Optional<Condition> amount() {
        if (mode instanceof Mode.Subsets subsets) {
            return Optional.of(subsets.amount());
        }
        if (mode instanceof Mode.Reversals reversals) {
            return Optional.of(new Condition(reversals.source1(), reversals.source2(), Tolerance.exact()));
        }
        return mode instanceof Mode.Sums sums ? Optional.of(sums.amount()) : Optional.empty();
    }

    /** Returns the conditions, and then the {@link #amount()}. */
    public List<Condition> comparisons() {
        return Lists.plus(conditions, amount().stream().toList());
    }

    /** Returns every column of source 1 or 2 that the pass reads, as it was written. */
    public List<String> columnsOf(int source) {
        return Lists.plus(
                comparisons().stream()
                        .map(condition -> condition.columnOf(source))
                        .toList(),
                mode instanceof Mode.Groups groups && groups.source() == source ? List.of(groups.column()) : List.of());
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
         * @param missingAsZero whether a side that lacks a key has a total of zero for it
         */
        record Sums(Condition amount, boolean missingAsZero) implements Mode {
            /** Refuses an amount that is sought inside a text. */
            public Sums {
                Require.that(!amount.isInside(), "An amount cannot be sought inside a text.");
            }

            /** Needs each key on both sides. */
            public Sums(Condition amount) {
                this(amount, false);
            }
        }

        /**
         * Two rows of one source whose amounts cancel out.
         *
         * @param source1 source1's amount
         * @param source2 source2's amount
         */
        record Reversals(String source1, String source2) implements Mode {}

        /**
         * All rows of one source that share a value, against one row of the other.
         *
         * @param source 1 or 2
         * @param column what that source's rows are grouped by
         * @param amount that source's column in the condition that is totalled; empty if only one is on numbers
         */
        record Groups(int source, String column, String amount) implements Mode {
            /** Refuses any other source. */
            public Groups {
                Require.that(source == 1 || source == 2, "The source to group is 1 or 2.");
            }

            /** Returns whether this can be the condition that is totalled, if it is on numbers. */
            public boolean mayTotal(Condition condition) {
                return amount.isEmpty() || amount.equalsIgnoreCase(condition.columnOf(source));
            }
        }

        /**
         * One row against a few rows of the other side that add up to it.
         *
         * @param amount the columns to add up, and the tolerance between the row and the set
         * @param mostRows the largest set tried
         * @param budget the search steps allowed for each key
         * @param weighsChance whether a fit that chance explains too easily stays Open
         */
        record Subsets(Condition amount, int mostRows, long budget, boolean weighsChance) implements Mode {
            /** The budget unless another is given. */
            public static final long DEFAULT_BUDGET = 1_000_000;

            /** Refuses limits that allow no search. */
            public Subsets {
                Require.that(mostRows >= 1 && mostRows <= 100, "A subset has from 1 to 100 rows.");
                Require.that(budget >= 1, "A search needs a budget of one step at least.");
                Require.that(!amount.isInside(), "An amount cannot be sought inside a text.");
            }

            /** Seeks exact fits, and weighs chance. */
            public Subsets(String source1, String source2, int mostRows, long budget) {
                this(new Condition(source1, source2, Tolerance.exact()), mostRows, budget, true);
            }

            /** Returns source1's amount. */
            public String source1() {
                return amount.source1();
            }

            /** Returns source2's amount. */
            public String source2() {
                return amount.source2();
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
            text.add("sums of " + sums.amount() + (sums.missingAsZero() ? ", missing as zero" : ""));
        } else if (mode instanceof Mode.Subsets subsets) {
            text.add("subsets of up to " + subsets.mostRows() + " rows with " + subsets.amount()
                    + (subsets.weighsChance() ? "" : ", ignoring chance"));
        } else if (mode instanceof Mode.Reversals reversals) {
            text.add("reversals in " + new ColumnPair(reversals.source1(), reversals.source2()));
        } else if (mode instanceof Mode.Groups groups) {
            text.add("source" + groups.source() + " grouped by " + Names.quote(groups.column())
                    + (groups.amount().isEmpty() ? "" : " with the total of " + Names.quote(groups.amount())));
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
