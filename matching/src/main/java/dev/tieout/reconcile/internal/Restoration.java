package dev.tieout.reconcile.internal;

import static java.util.Objects.requireNonNull;

import dev.tieout.reconcile.Effects;
import dev.tieout.reconcile.HistoryEntry;
import dev.tieout.reconcile.HistoryEntry.Action;
import dev.tieout.reconcile.Remainder;
import dev.tieout.reconcile.Status;
import dev.tieout.table.internal.rows.IntList;
import dev.tieout.table.internal.text.Wording;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/** Puts people's decisions back on rows that no longer have them. */
final class Restoration {
    private Restoration() {}

    /** A decision, with the IDs of the rows for which it is still the last word, and which lapsed together or not at all. */
    record Standing(Decision decision, int[] ids) {
        HistoryEntry entry() {
            return decision.entry();
        }
    }

    /** Returns the decisions that no later one has replaced, oldest first. A match stands only as a whole. */
    static List<Standing> standing(IntMap<Decision> decisions) {
        Map<Long, IntList> alike = new TreeMap<>();
        decisions.forEach((id, decision) -> alike.computeIfAbsent(
                        ((long) decision.entry().number() << Integer.SIZE) + decision.lapsedAt(), key -> new IntList())
                .add(id));
        return alike.values().stream()
                .map(ids -> new Standing(requireNonNull(decisions.get(ids.get(0))), ids.toArray()))
                .filter(standing -> standing.entry().action() != Action.MATCH
                        || standing.ids.length == standing.entry().rowIds().size())
                .toList();
    }

    /** Returns the decisions that a rule displaced, and those that lapsed on rows which are again as they were. */
    static List<Standing> restorable(ReconciliationState state) {
        List<Standing> restorable = new ArrayList<>();
        FormerValues former = new FormerValues(state);
        for (Standing standing : standing(state.decisions())) {
            Decision decision = standing.decision;
            Mark mark = decision.mark();
            int[] ids = Arrays.stream(standing.ids)
                    .filter(id -> {
                        int row = state.ids().find(id);
                        if (row < 0 || !decision.hasLapsed()) {
                            return row >= 0 && !state.states().mark(row).equals(mark);
                        }
                        // A row that was only left Open has moved on once it has any other status.
                        return (mark.status() != Status.OPEN
                                        || state.states().mark(row).equals(Mark.OPEN))
                                && former.isAsAt(decision.lapsedAt(), id);
                    })
                    .toArray();
            boolean isWhole = standing.entry().action() != Action.MATCH
                    || !decision.hasLapsed()
                    || ids.length == standing.ids.length;
            if (ids.length > 0 && isWhole) {
                restorable.add(new Standing(decision, ids));
            }
        }
        return restorable;
    }

    /** A part payment that comes back leaves its remainder again, and decisions on that may then be due too. */
    private static ReconciliationState splitAgain(ReconciliationState state) {
        for (Standing standing : restorable(state)) {
            for (Remainder was : standing.entry().effects().remainders()) {
                boolean isDue = state.ids().find(was.id()) < 0
                        && standing.entry().rowIds().stream()
                                .allMatch(id -> state.ids().find(id) >= 0)
                        && state.roles().amount().isPresent()
                        && Remainders.leftBy(state, standing.entry().rowIds())
                                .filter(now -> now.parentId() == was.parentId()
                                        && now.column().equals(was.column())
                                        && now.amount().compareTo(was.amount()) == 0)
                                .isPresent();
                if (isDue) {
                    Effects effects = Effects.NONE.withRemainders(List.of(was), List.of());
                    return Remainders.apply(state, effects)
                            .logging(state.entry(
                                    Action.RESTORE,
                                    "",
                                    List.of(was.id(), was.parentId()),
                                    null,
                                    0,
                                    "Left " + was.amount().toPlainString() + " of row " + was.parentId()
                                            + " Open again.",
                                    effects));
                }
            }
        }
        return state;
    }

    static ReconciliationState restore(ReconciliationState state) {
        ReconciliationState split = state;
        for (int entries = -1; entries < split.log().size(); split = splitAgain(split)) {
            entries = split.log().size();
        }
        return restoreStatuses(split, state.ids());
    }

    private static ReconciliationState restoreStatuses(ReconciliationState state, RowIds unsplit) {
        StatusEdits edits = new StatusEdits(state);
        ReconciliationState now = state;
        Set<Integer> entries = new TreeSet<>();
        List<Long> ids = new ArrayList<>();
        // A row that one decision reopens may be waiting for another.
        for (List<Standing> due = restorable(now); !due.isEmpty(); due = restorable(now)) {
            IntMap<Decision> decisions = now.decisions();
            for (Standing standing : due) {
                edits.set(Arrays.stream(standing.ids).map(state.ids()::row).toArray(), standing.entry());
                entries.add(standing.entry().number());
                for (int id : standing.ids) {
                    decisions =
                            decisions.with(id, requireNonNull(decisions.get(id)).lapsed(0));
                    ids.add((long) id);
                }
            }
            now = now.with(edits.finish(), decisions);
        }
        List<Long> rematched = new ArrayList<>();
        for (RemainderMatches.Match match : RemainderMatches.dueAgain(now, unsplit)) {
            now = now.with(now.states().with(match.rows(), match.id(), match.mark()), now.decisions());
            ids.addAll(now.ids().ids(match.rows()));
            rematched.add((long) match.id());
        }
        String detail = "Put back " + Wording.some("decision", List.copyOf(entries)) + "." + edits.describeReopened()
                + (rematched.isEmpty() ? "" : " That brought back " + Wording.some("Match Id", rematched) + ".");
        return entries.isEmpty()
                ? state
                : now.logging(state.entry(Action.RESTORE, "", ids, null, 0, detail, edits.effects()));
    }
}
