package dev.tieout.reconcile.internal;

import static java.util.Objects.requireNonNull;

import dev.tieout.filter.Field;
import dev.tieout.reconcile.Rule;
import dev.tieout.reconcile.Status;
import dev.tieout.reconcile.internal.Snapshot.Origin;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Which rows a rule may see and set. */
interface RuleReach {
    /** Returns the rows that the rule sees, or null for all. */
    @Nullable
    BitSet seen(Rule rule, ReconciliationState state);

    /** Tells whether the rule is to run at all, given the rows that it would see. */
    boolean hasWork(Rule rule, @Nullable BitSet seen, Inputs inputs);

    /** Tells whether a rule that makes no matches leaves a row that it sees as it is. */
    boolean spares(Rule rule, int row, Mark mark);

    /** Returns the rows on whose account some of a rule's groups cannot be matches. */
    BitSet objections(Rule rule, RowGroups groups, ReconciliationState state);

    FormerMatches former(Rule rule, ReconciliationState state);

    /** Tells whether a rule that set no row still has its entry in the history. */
    boolean logsIdle(Rule rule);

    /** Returns the reach of rules that a caller applies: every row, or every Open one that no person has put on hold. */
    static RuleReach whenApplied() {
        return new Applied();
    }

    /** Returns the reach of rules in a refresh, which never override a person. A rule that is new sees every other row. */
    static RuleReach inRefresh(BitSet open, MatchLimits limits, List<Rule> newRules) {
        return new InRefresh(open, limits, newRules);
    }

    private static BitSet rowsWhere(ReconciliationState state, Predicate<Mark> test) {
        return state.states().flat().rowsWhere(test);
    }

    record Applied() implements RuleReach {
        @Override
        public @Nullable BitSet seen(Rule rule, ReconciliationState state) {
            return rule.isOnlyOpen()
                    ? rowsWhere(
                            state,
                            mark -> mark.status() == Status.OPEN && !(mark.origin() == Origin.PERSON && mark.isHold()))
                    : null;
        }

        @Override
        public boolean hasWork(Rule rule, @Nullable BitSet seen, Inputs inputs) {
            return true;
        }

        @Override
        public boolean spares(Rule rule, int row, Mark mark) {
            return false;
        }

        @Override
        public BitSet objections(Rule rule, RowGroups groups, ReconciliationState state) {
            return rule.isOnlyOpen()
                    ? new MatchLimits(new BitSet(), new BitSet(), new FormerMatches(0)).objections(groups, state, false)
                    : new BitSet();
        }

        /** A rule that is applied again keeps the Match Ids of its groups. */
        @Override
        public FormerMatches former(Rule rule, ReconciliationState state) {
            StateArrays states = state.states().flat();
            FormerMatches former = new FormerMatches(states.rowCount());
            BitSet own = states.marks().stream().anyMatch(mark -> mark.isOf(rule))
                    ? rowsWhere(state, mark -> mark.isOf(rule))
                    : new BitSet();
            if (!own.isEmpty()) {
                former.addAll(
                        states.rowCount(),
                        state.states().lastMatchId(),
                        row -> own.get(row) ? states.matchId(row) : 0,
                        row -> row);
            }
            return former;
        }

        @Override
        public boolean logsIdle(Rule rule) {
            return true;
        }
    }

    record InRefresh(BitSet open, MatchLimits limits, List<Rule> newRules) implements RuleReach {
        @Override
        public BitSet seen(Rule rule, ReconciliationState state) {
            if (open.isEmpty() && !newRules.contains(rule)) {
                return open;
            }
            BitSet rows = rowsWhere(
                    state,
                    mark -> (!rule.isOnlyOpen() || mark.status() == Status.OPEN)
                            && (mark.origin() != Origin.PERSON
                                    || (rule.status() == Status.MATCHED
                                            && mark.status() == Status.OPEN
                                            && !mark.isHold())));
            if (!newRules.contains(rule)) {
                rows.and(open);
            }
            return rows;
        }

        @Override
        public boolean hasWork(Rule rule, @Nullable BitSet seen, Inputs inputs) {
            BitSet rows = (BitSet) requireNonNull(seen).clone();
            Set<Field.Scope> scopes = rule.fields().stream().map(Field::scope).collect(Collectors.toSet());
            if (scopes.equals(Set.of(Field.Scope.SOURCE1)) || scopes.equals(Set.of(Field.Scope.SOURCE2))) {
                int other = scopes.contains(Field.Scope.SOURCE1) ? 1 : 0;
                rows.clear(
                        inputs.start(other),
                        inputs.start(other) + inputs.side(other).rowCount());
            }
            boolean canLink = scopes.size() == 1
                    || (rows.nextSetBit(0) < inputs.leftCount() && rows.length() > inputs.leftCount());
            return newRules.contains(rule) || (canLink && rows.intersects(limits.stirred()));
        }

        /** What a rule put on hold stays so until something happens to it. */
        @Override
        public boolean spares(Rule rule, int row, Mark mark) {
            return mark.isHold() && !limits.stirred().get(row) && !newRules.contains(rule);
        }

        @Override
        public BitSet objections(Rule rule, RowGroups groups, ReconciliationState state) {
            return limits.objections(groups, state, !newRules.contains(rule));
        }

        @Override
        public FormerMatches former(Rule rule, ReconciliationState state) {
            return limits.former();
        }

        @Override
        public boolean logsIdle(Rule rule) {
            return newRules.contains(rule);
        }
    }
}
