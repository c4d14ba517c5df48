package dev.tieout.match;

import static java.util.Objects.requireNonNull;

import dev.tieout.match.Pass.Mode;
import dev.tieout.table.TieoutException;
import dev.tieout.table.internal.spec.Lists;
import dev.tieout.table.internal.spec.Require;
import dev.tieout.table.internal.text.Names;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What makes rows match. Immutable: each method returns a new spec, and refines its last pass.
 *
 * <pre>{@code
 * MatchSpec spec = MatchSpec.on("Invoice", "Ref").and("Amount", Tolerance.amount("0.05"))
 *         .then(MatchSpec.on("Customer").andSums("Amount"));
 * }</pre>
 *
 * <p>Two rows can pair when every condition holds. Of all such pairs the one with the smallest gap on the first
 * tolerance is taken, then on the second, and so on. Equal gaps go to the rows that sort first by their cells, so the
 * result does not depend on row order.
 */
public final class MatchSpec {
    private final List<Pass> passes;

    private final ColumnRoles roles;

    private MatchSpec(List<Pass> passes, ColumnRoles roles) {
        this.roles = roles;
        Require.that(!passes.isEmpty(), "A spec needs at least one pass.");
        this.passes = List.copyOf(passes);
    }

    /** Matches on equal values in a column that both sources have. */
    public static MatchSpec on(String column) {
        return on(column, column);
    }

    /** Matches on equal values in source1's and source2's column. */
    public static MatchSpec on(String source1, String source2) {
        return on(source1, source2, Tolerance.exact());
    }

    /** Matches on close values in a column that both sources have. */
    public static MatchSpec on(String column, Tolerance tolerance) {
        return on(column, column, tolerance);
    }

    /** Matches on close values in source1's and source2's column. */
    public static MatchSpec on(String source1, String source2, Tolerance tolerance) {
        return on(List.of(new Condition(source1, source2, tolerance)));
    }

    /**
     * Matches on all of these conditions.
     *
     * @throws TieoutException with {@code INVALID_ARGUMENT} if the list is empty
     */
    public static MatchSpec on(List<Condition> conditions) {
        return of(List.of(new Pass("", conditions, new Mode.Pairs(), false, ZoneOffset.UTC)));
    }

    /**
     * Makes a spec of these {@link #passes()}, with no {@link #roles()}.
     *
     * @throws TieoutException with {@code INVALID_ARGUMENT} if the list is empty
     */
    public static MatchSpec of(List<Pass> passes) {
        return new MatchSpec(passes, ColumnRoles.NONE);
    }

    /** Also needs equal values in a column that both sources have. */
    public MatchSpec and(String column) {
        return and(column, column);
    }

    /** Also needs equal values in source1's and source2's column. */
    public MatchSpec and(String source1, String source2) {
        return and(source1, source2, Tolerance.exact());
    }

    /**
     * Also needs close values in a column that both sources have.
     *
     * @throws TieoutException with {@code INVALID_ARGUMENT} in a pass of sums, unless the tolerance only ignores
     */
    public MatchSpec and(String column, Tolerance tolerance) {
        return and(column, column, tolerance);
    }

    /**
     * Also needs close values in source1's and source2's column.
     *
     * @throws TieoutException with {@code INVALID_ARGUMENT} in a pass of sums, unless the tolerance only ignores
     */
    public MatchSpec and(String source1, String source2, Tolerance tolerance) {
        Pass last = last();
        List<Condition> conditions = new ArrayList<>(last.conditions());
        conditions.add(new Condition(source1, source2, tolerance));
        return replaceLast(new Pass(last.name(), conditions, last.mode(), last.nullsMatch(), last.zone()));
    }

    /**
     * Pairs two rows only if each is the other's sole candidate.
     *
     * @throws TieoutException with {@code INVALID_ARGUMENT} in a pass of sums or subsets
     */
    public MatchSpec uniqueOnly() {
        return leavePairs(new Mode.UniquePairs());
    }

    /**
     * Matches all rows with one key when the sides' totals are equal. A NULL amount leaves its group Open.
     *
     * @throws TieoutException with {@code INVALID_ARGUMENT} in a unique or subset pass, or if the key has a tolerance
     *     that does more than ignore
     */
    public MatchSpec andSums(String amount) {
        return andSums(amount, Tolerance.exact());
    }

    /**
     * Matches all rows with one key when the sides' totals agree. A NULL amount leaves its group Open.
     *
     * @throws TieoutException with {@code INVALID_ARGUMENT} in a unique or subset pass, or if the key has a tolerance
     *     that does more than ignore
     */
    public MatchSpec andSums(String amount, Tolerance tolerance) {
        return andSums(amount, amount, tolerance);
    }

    /** As {@link #andSums(String, Tolerance)}, for amount columns with different names. */
    public MatchSpec andSums(String source1, String source2, Tolerance tolerance) {
        return leavePairs(new Mode.Sums(new Condition(source1, source2, tolerance)));
    }

    /**
     * Matches one row with up to mostRows rows of the other side that meet the conditions and add up to it exactly.
     * Fewest rows win. If two sets of that size fit, two rows want the same row, or chance explains the fit too easily,
     * they stay Open.
     *
     * @throws TieoutException with {@code INVALID_ARGUMENT} in a unique or sum pass, or unless mostRows is from 1 to
     *     100
     */
    public MatchSpec andSubsets(String amount, int mostRows) {
        return andSubsets(amount, amount, mostRows);
    }

    /** As {@link #andSubsets(String, int)}, for amount columns with different names. */
    public MatchSpec andSubsets(String source1, String source2, int mostRows) {
        return andSubsets(source1, source2, mostRows, Tolerance.exact());
    }

    /** As {@link #andSubsets(String, int)}, but rows with no exact fit may then be this far apart, as after a fee. */
    public MatchSpec andSubsets(String amount, int mostRows, Tolerance tolerance) {
        return andSubsets(amount, amount, mostRows, tolerance);
    }

    /** As {@link #andSubsets(String, int, Tolerance)}, for amount columns with different names. */
    public MatchSpec andSubsets(String source1, String source2, int mostRows, Tolerance tolerance) {
        return leavePairs(new Mode.Subsets(
                new Condition(source1, source2, tolerance), mostRows, Mode.Subsets.DEFAULT_BUDGET, true));
    }

    /**
     * Matches every sole fit of a subset search, however easily chance explains it.
     *
     * @throws TieoutException with {@code INVALID_ARGUMENT} unless the last pass is one of subsets
     */
    public MatchSpec ignoringChance() {
        if (last().mode() instanceof Mode.Subsets subsets) {
            return withMode(new Mode.Subsets(subsets.amount(), subsets.mostRows(), subsets.budget(), false));
        }
        throw Require.invalid("Only a subset search weighs chance. Call andSubsets first.");
    }

    /**
     * Gives a source that lacks a key a total of zero for it. A key that then agrees and has only one row is Resolved,
     * because a match needs two.
     *
     * @throws TieoutException with {@code INVALID_ARGUMENT} unless the last pass is one of sums
     */
    public MatchSpec missingAsZero() {
        if (last().mode() instanceof Mode.Sums sums) {
            return withMode(new Mode.Sums(sums.amount(), true));
        }
        throw Require.invalid("Only sums can count a missing key as zero. Call andSums first.");
    }

    /**
     * Matches two rows of one source that meet the conditions and whose amounts cancel out, closest first. A window of
     * days holds either way.
     *
     * @throws TieoutException with {@code INVALID_ARGUMENT} unless the last pass is one of plain pairs, or if a window
     *     leaves out the same day
     */
    public MatchSpec andReversals(String amount) {
        return andReversals(amount, amount);
    }

    /** As {@link #andReversals(String)}, for amount columns with different names. */
    public MatchSpec andReversals(String source1, String source2) {
        return leavePairs(new Mode.Reversals(source1, source2));
    }

    /**
     * Matches all of source1's rows that share a value, such as a payout's, with one row of source2. The one condition
     * on numbers holds for their total, and any on dates for their latest.
     *
     * @throws TieoutException with {@code INVALID_ARGUMENT} unless the last pass is one of plain pairs
     */
    public MatchSpec groupingSource1By(String column) {
        return groupingSource1By(column, "");
    }

    /** As {@link #groupingSource1By(String)}, where several conditions are on numbers. The amount is source1's column. */
    public MatchSpec groupingSource1By(String column, String amount) {
        return leavePairs(new Mode.Groups(1, column, amount));
    }

    /** As {@link #groupingSource1By(String)}, the other way round. */
    public MatchSpec groupingSource2By(String column) {
        return groupingSource2By(column, "");
    }

    /** As {@link #groupingSource2By(String)}, where several conditions are on numbers. The amount is source2's column. */
    public MatchSpec groupingSource2By(String column, String amount) {
        return leavePairs(new Mode.Groups(2, column, amount));
    }

    /**
     * Changes the sign of source1's numbers in this column before the pass compares or adds them.
     *
     * @throws TieoutException with {@code INVALID_ARGUMENT} unless the last pass compares that column with source2's
     */
    public MatchSpec negatingSource1(String column) {
        return relating(1, column, Condition.Relation.SOURCE1_NEGATED);
    }

    /** As {@link #negatingSource1}, for a column of source2. */
    public MatchSpec negatingSource2(String column) {
        return relating(2, column, Condition.Relation.SOURCE2_NEGATED);
    }

    /** As {@link #searchingSource2}, the other way round. */
    public MatchSpec searchingSource1(String column) {
        return relating(1, column, Condition.Relation.INSIDE_SOURCE1);
    }

    /**
     * Lets the condition on this column of source2 hold where source1's value stands in its text as whole words, so
     * INV-1 is in "Paid INV-1, thanks" and not in "INV-12". A text that fits several references stays Open, except in
     * sums, which match it with all of them.
     *
     * @throws TieoutException with {@code INVALID_ARGUMENT} unless the last pass is one of pairs or sums with one such
     *     condition, whose tolerance at most ignores
     */
    public MatchSpec searchingSource2(String column) {
        return relating(2, column, Condition.Relation.INSIDE_SOURCE2);
    }

    private MatchSpec relating(int source, String column, Condition.Relation relation) {
        Pass last = last();
        Predicate<Condition> isMeant = condition -> condition.columnOf(source).equalsIgnoreCase(column);
        UnaryOperator<Condition> related = condition -> isMeant.test(condition) ? condition.with(relation) : condition;
        Mode mode = last.mode();
        if (mode instanceof Mode.Sums sums) {
            mode = new Mode.Sums(related.apply(sums.amount()), sums.missingAsZero());
        } else if (mode instanceof Mode.Subsets subsets) {
            mode = new Mode.Subsets(
                    related.apply(subsets.amount()), subsets.mostRows(), subsets.budget(), subsets.weighsChance());
        }
        Pass changed = new Pass(
                last.name(), last.conditions().stream().map(related).toList(), mode, last.nullsMatch(), last.zone());
        Require.that(
                changed.comparisons().stream()
                        .anyMatch(condition -> isMeant.test(condition) && condition.relation() == relation),
                "The pass does not compare " + Names.quote(column) + " of source" + source
                        + " with the other source. Add that condition first.");
        return replaceLast(changed);
    }

    /**
     * Allows the subset search this many steps for each key. The result names every key where they ran out.
     *
     * @throws TieoutException with {@code INVALID_ARGUMENT} below one step, or unless the last pass is one of subsets
     */
    public MatchSpec withBudget(long steps) {
        if (last().mode() instanceof Mode.Subsets subsets) {
            return withMode(new Mode.Subsets(subsets.amount(), subsets.mostRows(), steps, subsets.weighsChance()));
        }
        throw Require.invalid("Only a subset search has a budget. Call andSubsets first.");
    }

    /** Lets NULL equal NULL. Without this, NULL equals nothing. */
    public MatchSpec nullsMatch() {
        Pass last = last();
        return replaceLast(new Pass(last.name(), last.conditions(), last.mode(), true, last.zone()));
    }

    /** Takes an instant's calendar day in this zone instead of UTC. */
    public MatchSpec inZone(ZoneId zone) {
        Pass last = last();
        return replaceLast(new Pass(last.name(), last.conditions(), last.mode(), last.nullsMatch(), zone));
    }

    /** Names the pass, for the MATCHED_BY column. Unnamed passes are "Pass 1", "Pass 2" and so on. */
    public MatchSpec named(String name) {
        Pass last = last();
        return replaceLast(new Pass(name, last.conditions(), last.mode(), last.nullsMatch(), last.zone()));
    }

    /** Runs the next spec on the rows that this one leaves Open. */
    public MatchSpec then(MatchSpec next) {
        return new MatchSpec(Lists.plus(passes, next.passes), next.roles.or(roles));
    }

    /** Says which column of both sources is the amount. Without this, it is told from the conditions if they show it. */
    public MatchSpec withAmount(String column) {
        return withAmount(column, column);
    }

    /** Says which column of each source is the amount. */
    public MatchSpec withAmount(String source1, String source2) {
        return withRoles(
                new ColumnRoles(Optional.of(new ColumnPair(source1, source2)), roles.currency(), roles.date()));
    }

    /** Says which column of both sources is the currency. Amounts are added up by it, whatever its capitals. */
    public MatchSpec withCurrency(String column) {
        return withCurrency(column, column);
    }

    /** Says which column of each source is the currency. */
    public MatchSpec withCurrency(String source1, String source2) {
        return withRoles(new ColumnRoles(roles.amount(), Optional.of(new ColumnPair(source1, source2)), roles.date()));
    }

    /** Says which column of both sources is a row's own date. */
    public MatchSpec withDate(String column) {
        return withDate(column, column);
    }

    /** Says which column of each source is a row's own date. */
    public MatchSpec withDate(String source1, String source2) {
        return withRoles(
                new ColumnRoles(roles.amount(), roles.currency(), Optional.of(new ColumnPair(source1, source2))));
    }

    /** Replaces all three roles. They belong to the whole spec, not to its last pass. */
    public MatchSpec withRoles(ColumnRoles newRoles) {
        return new MatchSpec(passes, requireNonNull(newRoles));
    }

    /** Returns the roles that were declared. */
    public ColumnRoles roles() {
        return roles;
    }

    /** Returns the passes, in the order that they run. */
    public List<Pass> passes() {
        return passes;
    }

    /** Returns what MATCHED_BY shows for the pass at this position, counted from 0. */
    public String passName(int position) {
        String name = passes.get(position).name();
        return name.isEmpty() ? "Pass " + (position + 1) : name;
    }

    private Pass last() {
        return passes.get(passes.size() - 1);
    }

    private MatchSpec leavePairs(Mode mode) {
        Require.that(
                last().mode() instanceof Mode.Pairs || last().mode().equals(mode),
                "A pass takes only one of uniqueOnly, andSums, andSubsets, andReversals and a grouping. Start another with then().");
        return withMode(mode);
    }

    private MatchSpec withMode(Mode mode) {
        Pass last = last();
        return replaceLast(new Pass(last.name(), last.conditions(), mode, last.nullsMatch(), last.zone()));
    }

    private MatchSpec replaceLast(Pass pass) {
        List<Pass> changed = new ArrayList<>(passes);
        changed.set(changed.size() - 1, pass);
        return new MatchSpec(changed, roles);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof MatchSpec that && passes.equals(that.passes) && roles.equals(that.roles);
    }

    @Override
    public int hashCode() {
        return 31 * passes.hashCode() + roles.hashCode();
    }

    @Override
    public String toString() {
        return passes.stream().map(Pass::toString).collect(Collectors.joining("\nthen "))
                + (roles.equals(ColumnRoles.NONE) ? "" : "\nwith the " + roles);
    }
}
