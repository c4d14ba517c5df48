package dev.tieout.reconcile.internal;

import dev.tieout.filter.Criterion;
import dev.tieout.reconcile.HistoryEntry;
import dev.tieout.reconcile.Rule;
import dev.tieout.reconcile.RuleOutcome;
import dev.tieout.reconcile.Status;
import dev.tieout.table.internal.job.Job;
import dev.tieout.table.internal.rows.Rows;
import dev.tieout.table.internal.spec.Lists;
import java.util.Arrays;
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
    private final RowStates states;
    private final RuleOutcome outcome;
    private int lastMatchId;

    /** Each row's group is -1 where the rule does not touch it, and otherwise a row number. */
    RuleEffect(ReconciliationState before, Rule rule, int[] groups, Job job) {
        this.before = before;
        this.rule = rule;
        this.old = before.states().flat();
        this.leftCount = before.inputs().leftCount();
        this.matchIds = old.copyOfMatchIds();
        this.markOfRow = old.copyOfMarkIndexes();
        this.lastMatchId = before.states().lastMatchId();
        this.mark = new Mark(
                rule.status(),
                rule.subStatus().orElse(null),
                Mark.Origin.RULE,
                rule.name(),
                before.log().size() + 1);
        BitSet touchedRows = Rows.matching(groups.length, row -> groups[row] >= 0, job);
        int[] touched = Rows.of(touchedRows);
        job.parallel(2, groups.length, task -> {
            if (task == 0) {
                write(touched, groups);
            } else {
                markAndFindDamage(touched);
            }
        });
        touchedRows.flip(0, groups.length);
        reopenRemnants(
                touchedRows.stream().filter(row -> damaged.get(matchIds[row])).toArray());
        List<Mark> marks = Lists.plus(old.marks(), List.of(mark));
        this.states = new RowStates(new StateArrays(matchIds, markOfRow, marks), leftCount, lastMatchId, job);
        List<List<Long>> matches =
                job.map(2, groups.length, task -> task == 0 ? brokenMatches() : unevenMatches(touched));
        this.outcome = new RuleOutcome(
                rule,
                before.ids().ids(touched),
                lastMatchId - before.states().lastMatchId(),
                displacedDecisions(),
                matches.get(0),
                matches.get(1));
    }

    RuleOutcome outcome() {
        return outcome;
    }

    ReconciliationState result() {
        HistoryEntry entry = before.entry(
                HistoryEntry.Action.RULE,
                rule.name(),
                outcome.rowIds(),
                mark,
                0,
                outcome + " Condition: "
                        + rule.filter().map(Criterion::toString).or(rule::sql).orElseThrow());
        return before.with(states, before.decisions()).logging(entry);
    }

    private void write(int[] touched, int[] groups) {
        boolean matches = rule.status() == Status.MATCHED;
        int[] idOfGroup = new int[matches ? groups.length : 0];
        for (int row : touched) {

            if (matches && idOfGroup[groups[row]] == 0) {
                lastMatchId = Math.addExact(lastMatchId, 1);
                idOfGroup[groups[row]] = lastMatchId;
            }
            matchIds[row] = matches ? idOfGroup[groups[row]] : 0;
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
        return new IdList(Rows.of(broken));
    }

    private List<Long> unevenMatches(int[] touched) {
        int first = before.states().lastMatchId() + 1;
        int[] surplus = new int[lastMatchId + 1 - first];
        for (int i = 0; i < touched.length && surplus.length > 0; i++) {
            surplus[matchIds[touched[i]] - first] += touched[i] < leftCount ? 1 : -1;
        }
        return new IdList(Arrays.stream(Rows.where(surplus.length, i -> surplus[i] != 0))
                .map(i -> first + i)
                .toArray());
    }

    private List<HistoryEntry> displacedDecisions() {
        Map<Integer, HistoryEntry> displaced = new TreeMap<>();
        before.decisions().forEach((row, decision) -> {
            if (before.states().mark(row).equals(decision.mark())
                    && !states.mark(row).equals(decision.mark())) {
                displaced.put(decision.entry().number(), decision.entry());
            }
        });
        return List.copyOf(displaced.values());
    }
}
