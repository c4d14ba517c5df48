package dev.tieout.reconcile.internal;

import dev.tieout.filter.Criterion;
import dev.tieout.reconcile.Effects;
import dev.tieout.reconcile.HistoryEntry;
import dev.tieout.reconcile.HistoryEntry.Action;
import dev.tieout.reconcile.Rule;
import dev.tieout.reconcile.RuleOutcome;
import dev.tieout.reconcile.Status;
import dev.tieout.reconcile.internal.Snapshot.Origin;
import dev.tieout.table.internal.job.Job;
import dev.tieout.table.internal.rows.IntList;
import dev.tieout.table.internal.rows.Rows;
import dev.tieout.table.internal.spec.Lists;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Writes one rule's groups into the rows, cleans up the matches that this damages, and reports what changed. */
final class RuleEffect {
    private final ReconciliationState before;
    private final Rule rule;
    private final StateArrays old;
    private final int leftCount;
    private final int[] matchIds;
    private final int[] markOfRow;
    private final Mark mark;
    private final BitSet damaged = new BitSet();
    private final IntList reopened = new IntList();
    private final RowStates states;
    private final RuleOutcome outcome;
    private int lastMatchId;

    RuleEffect(ReconciliationState before, Rule rule, RowGroups groups, FormerMatches former, Job job) {
        this.before = before;
        this.rule = rule;
        this.old = before.states().flat();
        this.leftCount = before.inputs().leftCount();
        this.matchIds = old.matchIds().clone();
        this.markOfRow = old.copyOfMarkIndexes();
        this.lastMatchId = before.states().lastMatchId();
        this.mark = new Mark(
                rule.status(),
                rule.subStatus().orElse(null),
                Origin.RULE,
                rule.name(),
                before.log().size() + 1,
                rule);
        int[] touched = groups.rows();
        int[] idOfGroup = rule.status() == Status.MATCHED ? former.idsOf(groups) : new int[0];
        job.parallel(2, touched.length, task -> {
            if (task == 0) {
                write(groups, idOfGroup);
            } else {
                markAndFindDamage(touched);
            }
        });
        int ownMark = old.marks().size();
        reopenRemnants(Rows.of(
                Rows.matching(matchIds.length, row -> markOfRow[row] != ownMark && damaged.get(matchIds[row]), job)));
        this.states = new RowStates(
                new StateArrays(matchIds, markOfRow, Lists.plus(old.marks(), List.of(mark))),
                leftCount,
                lastMatchId,
                job);
        List<List<Long>> matches =
                job.map(2, matchIds.length, task -> task == 0 ? brokenMatches() : unevenMatches(groups, idOfGroup));
        this.outcome = new RuleOutcome(
                rule,
                before.ids().ids(touched),
                idOfGroup.length,
                displacedDecisions(),
                matches.get(0),
                matches.get(1));
    }

    RuleOutcome outcome() {
        return outcome;
    }

    ReconciliationState result() {
        return before.with(states, before.decisions())
                .logging(before.entry(
                        Action.RULE,
                        rule.name(),
                        outcome.rowIds(),
                        mark,
                        0,
                        outcome + " Condition: "
                                + rule.filter()
                                        .map(Criterion::toString)
                                        .or(rule::sql)
                                        .orElseThrow(),
                        Effects.onMatches(before.ids().ids(reopened.toArray()), outcome.brokenMatches(), List.of())));
    }

    private void write(RowGroups groups, int[] idOfGroup) {
        for (int group = 0; group < idOfGroup.length; group++) {
            if (idOfGroup[group] == 0) {
                lastMatchId = Math.addExact(lastMatchId, 1);
                idOfGroup[group] = lastMatchId;
            }
        }
        for (int item = 0; item < groups.rows().length; item++) {
            matchIds[groups.rows()[item]] = idOfGroup.length == 0 ? 0 : idOfGroup[groups.groupOfItem()[item]];
        }
    }

    /** Gives the touched rows the rule's mark, and notes the matches that they were in. */
    private void markAndFindDamage(int[] touched) {
        long[] words = new long[before.states().lastMatchId() / Long.SIZE + 1];
        for (int row : touched) {
            words[old.matchId(row) >>> 6] |= 1L << old.matchId(row);
            markOfRow[row] = old.marks().size();
        }
        damaged.or(BitSet.valueOf(words));
        damaged.clear(0);
    }

    private void reopenRemnants(int[] remnants) {
        BitSet withLeftRow = new BitSet();
        BitSet withRightRow = new BitSet();
        for (int row : remnants) {
            (row < leftCount ? withLeftRow : withRightRow).set(matchIds[row]);
        }
        for (int row : remnants) {
            if (!old.marks()
                    .get(markOfRow[row])
                    .outlivesLoss(withLeftRow.get(matchIds[row]), withRightRow.get(matchIds[row]))) {
                matchIds[row] = 0;
                markOfRow[row] = 0;
                reopened.add(row);
            }
        }
    }

    private List<Long> brokenMatches() {
        int[] successors = new int[damaged.length()];
        BitSet broken = new BitSet();
        for (int row = 0; row < matchIds.length && successors.length > 0; row++) {
            int was = old.matchId(row);
            if (damaged.get(was)) {
                if (matchIds[row] == 0 || (successors[was] != 0 && successors[was] != matchIds[row])) {
                    broken.set(was);
                }
                successors[was] = matchIds[row];
            }
        }
        return Rows.asIds(Rows.of(broken));
    }

    private List<Long> unevenMatches(RowGroups groups, int[] idOfGroup) {
        int[] surplus = new int[idOfGroup.length];
        for (int item = 0; item < groups.rows().length && surplus.length > 0; item++) {
            surplus[groups.groupOfItem()[item]] += groups.rows()[item] < leftCount ? 1 : -1;
        }
        return Rows.asIds(Rows.pick(idOfGroup, Rows.where(surplus.length, group -> surplus[group] != 0)));
    }

    private List<HistoryEntry> displacedDecisions() {
        Map<Integer, HistoryEntry> displaced = new TreeMap<>();
        before.decisions().forEach((id, decision) -> {
            int row = before.ids().find(id);
            if (row >= 0
                    && old.mark(row).equals(decision.mark())
                    && !states.mark(row).equals(decision.mark())) {
                displaced.put(decision.entry().number(), decision.entry());
            }
        });
        return List.copyOf(displaced.values());
    }
}
