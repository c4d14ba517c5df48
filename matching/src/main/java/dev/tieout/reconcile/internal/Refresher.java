package dev.tieout.reconcile.internal;

import dev.tieout.match.ColumnPair;
import dev.tieout.match.ColumnRoles;
import dev.tieout.match.MatchSpec;
import dev.tieout.match.internal.Pairing;
import dev.tieout.reconcile.Effects;
import dev.tieout.reconcile.HistoryEntry;
import dev.tieout.reconcile.HistoryEntry.Action;
import dev.tieout.reconcile.Refresh;
import dev.tieout.reconcile.RefreshReport;
import dev.tieout.reconcile.Remainder;
import dev.tieout.reconcile.Rule;
import dev.tieout.reconcile.Status;
import dev.tieout.reconcile.internal.Snapshot.Origin;
import dev.tieout.source.Source;
import dev.tieout.table.internal.job.Heap;
import dev.tieout.table.internal.job.Job;
import dev.tieout.table.internal.rows.Rows;
import dev.tieout.table.internal.text.Wording;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Takes new rows. What is unchanged stands, and the passes and rules see only the rows that are Open, new or changed. */
public final class Refresher {
    /**
     * A {@link Refresh} as data.
     *
     * @param inputs made from the spec of the reconciliation that is refreshed
     * @param tracking each source's tracking columns
     */
    public record Plan(
            BiFunction<MatchSpec, Job, Inputs> inputs,
            List<List<String>> tracking,
            List<Rule> rules,
            @Nullable Source ruleSource) {}

    private final ReconciliationState before;
    private final Inputs inputs;
    private final Plan plan;
    private final Action action;
    private final Job job;
    private final List<Rule> rules;
    private final RowMapping mapping;
    private final Lapses lapses;
    private final StateArrays old;

    /** Whether every automatic status is given afresh, as it must be under other conditions. */
    private final boolean afresh;

    private final BitSet takenApart = new BitSet();
    private final BitSet stirred = new BitSet();

    private Refresher(ReconciliationState before, Plan plan, Action action) {
        this.before = before;
        this.plan = plan;
        this.action = action;
        this.job = before.startJob();
        Inputs read = plan.inputs.apply(before.details().spec(), job);
        Heap.hold(read.left(), read.right());
        Pairing.requireFits(read.left(), read.right(), read.details().spec());
        Inputs given = keepingRoles(before, read);
        given.inference().declared();
        this.afresh = action == Action.REMATCH
                || !given.details()
                        .spec()
                        .passes()
                        .equals(before.details().spec().passes());
        this.rules = RuleRunner.remembering(before.rules(), plan.rules);
        RowMapping keepingAll = new RowMapping(before, given, plan.tracking, rules, List.of(), job);
        List<Remainder> rejoining = rejoining(before, keepingAll);
        this.mapping =
                rejoining.isEmpty() ? keepingAll : new RowMapping(before, given, plan.tracking, rules, rejoining, job);
        this.inputs = mapping.fresh;
        this.lapses = new Lapses(before, mapping);
        this.old = before.states().flat();
    }

    /** Money that was checked stays checked, also when the new rows no longer show which columns hold it. */
    private static Inputs keepingRoles(ReconciliationState before, Inputs read) {
        MatchSpec spec = read.details().spec();
        if (!spec.passes().equals(before.details().spec().passes())) {
            return read;
        }
        ColumnRoles was = before.roles();
        ColumnRoles is = read.inference().roles();
        Optional<ColumnPair> amount =
                was.amount().filter(columns -> !is.amount().equals(was.amount()));
        // A currency column may go, unless a match of two currencies would then seem to agree.
        Optional<ColumnPair> currency = was.currency()
                .filter(columns -> is.currency().isEmpty()
                        && Differences.of(before)
                                .filter(Differences::hasMixedMatch)
                                .isPresent());
        return amount.isEmpty() && currency.isEmpty()
                ? read
                : read.with(spec.withRoles(spec.roles().or(new ColumnRoles(amount, currency, Optional.empty()))));
    }

    /** Returns the remainders whose part payment lapses, so that the passes see their parents whole again. */
    private static List<Remainder> rejoining(ReconciliationState before, RowMapping mapping) {
        List<Remainder> standing = before.log().remainders().stream()
                .filter(remainder -> !mapping.endedRemainders.contains(remainder))
                .toList();
        if (standing.isEmpty()) {
            return standing;
        }
        Set<Long> lapsed = new Lapses(before, mapping)
                .list().stream()
                        .flatMap(lapse -> lapse.rowIds().stream())
                        .filter(id -> before.states().mark(before.ids().row(id)).origin() == Origin.PERSON)
                        .collect(Collectors.toSet());
        return Remainders.rejoining(
                standing, id -> lapsed.contains(id) || before.row(id).status() == Status.OPEN, lapsed);
    }

    static ReconciliationState refresh(ReconciliationState before, Plan plan) {
        return before.guard(() -> new Refresher(before, plan, Action.REFRESH).run());
    }

    static ReconciliationState rematch(ReconciliationState before, @Nullable Source source) {
        Plan plan = new Plan(
                (spec, job) -> new Inputs(Remainders.given(before, 0), Remainders.given(before, 1), before.details()),
                List.of(List.of(), List.of()),
                List.of(),
                source);
        return before.guard(() -> new Refresher(before, plan, Action.REMATCH).run());
    }

    private ReconciliationState run() {
        boolean isIdle = !afresh && mapping.isIdle();
        int[] markOfRow = isIdle ? new int[0] : Heap.ints(inputs.rowCount());
        // This entry stands in for the real one, which also tells what the passes and rules came to.
        HistoryEntry draft = entry(mapping.report(lapses.list(), List.of()), List.of(), isIdle);
        ReconciliationState state =
                (isIdle ? before : carryOver(markOfRow)).withRules(rules).logging(draft);

        BitSet fresh = (BitSet) mapping.changedForMatching.clone();
        Arrays.stream(mapping.added()).forEach(fresh::set);
        MatchLimits limits = new MatchLimits(fresh, stirred, formerMatches());
        BitSet open = stirred.isEmpty() ? new BitSet() : openRows(state);
        if (!stirred.isEmpty()) {
            state = new OpenRowsMatching(state, markOfRow, limits, job).run(open);
        }
        List<Rule> newRules =
                rules.stream().filter(rule -> !before.rules().contains(rule)).toList();
        state = RuleRunner.run(state, rules, RuleReach.inRefresh(open, limits, newRules), plan.ruleSource, job);
        lapses.endOvertaken(state.states());

        BitSet touched = (BitSet) stirred.clone();
        touched.or(open);
        RefreshReport found = draft.effects().refreshReport().orElseThrow();
        RefreshReport report = new RefreshReport(
                found.added(),
                found.changed(),
                found.removed(),
                found.repeatedKeys(),
                lapses.list(),
                found.returned(),
                brokenMatches(state.states().flat(), touched),
                found.formerSource1(),
                found.formerSource2());
        History log = before.log().plus(entry(report, affectedIds(state.states().flat(), touched), isIdle), null);
        for (HistoryEntry ofRule : state.log().entriesAfter(draft.number())) {
            log = log.plus(ofRule, null);
        }
        state = state.with(state.states(), lapses.decisions()).withLog(log);
        for (RefreshReport.Lapse lapse : report.lapsed()) {
            state = state.logging(
                    state.entry(Action.LAPSE, "", lapse.rowIds(), null, 0, lapse.toString(), Effects.NONE));
        }
        return state;
    }

    /** Gives the new rows the statuses of the old ones, and opens those whose status has lost its ground. */
    private ReconciliationState carryOver(int[] markOfRow) {
        int[] oldOfNew = mapping.oldOfNew;
        int[] matchIds = Heap.ints(oldOfNew.length);
        job.blocks(oldOfNew.length, (from, to) -> {
            for (int row = from; row < to; row++) {
                if (oldOfNew[row] >= 0) {
                    matchIds[row] = old.matchId(oldOfNew[row]);
                    markOfRow[row] = old.markIndex(oldOfNew[row]);
                }
            }
        });
        BitSet reset = groundless(markOfRow, matchIds);
        reset.stream().forEach(row -> takenApart.set(matchIds[row]));
        mapping.removed.stream().forEach(row -> takenApart.set(old.matchId(row)));
        takenApart.clear(0);
        if (!takenApart.isEmpty()) {
            reset.or(Rows.matching(matchIds.length, row -> takenApart.get(matchIds[row]), job));
        }
        reset.stream().forEach(row -> {
            matchIds[row] = 0;
            markOfRow[row] = 0;
        });
        mapping.endedRemainders.stream()
                .mapToInt(remainder -> mapping.ids.find(remainder.parentId()))
                .filter(row -> row >= 0)
                .forEach(stirred::set);
        Stream.of(reset, mapping.arrived, mapping.changedForMatching).forEach(stirred::or);
        RowStates states = new RowStates(
                new StateArrays(matchIds, markOfRow, old.marks()),
                inputs.leftCount(),
                before.states().lastMatchId(),
                job);
        return new ReconciliationState(
                inputs,
                mapping.ids,
                before.exhaustedKeys(),
                states,
                lapses.decisions(),
                rules,
                before.log(),
                before.caller());
    }

    /** Returns the rows whose own status cannot stand. */
    private BitSet groundless(int[] markOfRow, int[] matchIds) {
        IntPredicate isAutomatic = row -> old.marks().get(markOfRow[row]).origin() != Origin.PERSON;
        BitSet rows = new BitSet();
        mapping.changedForMatching.stream().filter(isAutomatic).forEach(rows::set);
        // A parent that is whole again has another amount than the one it was matched at.
        mapping.endedRemainders.stream()
                .mapToInt(remainder -> mapping.ids.find(remainder.parentId()))
                .filter(row -> row >= 0 && isAutomatic.test(row))
                .forEach(rows::set);
        if (afresh) {
            // An adjustment is a person's decision on the match.
            Differences money =
                    before.log().hasAdjustments() ? Differences.of(before).orElse(null) : null;
            rows.or(Rows.matching(
                    markOfRow.length,
                    row -> isAutomatic.test(row) && (money == null || !money.isAdjustedByPerson(matchIds[row])),
                    job));
        }
        for (RefreshReport.Lapse lapse : lapses.list()) {
            lapse.rowIds().stream()
                    .mapToInt(mapping.ids::find)
                    .filter(row -> row >= 0 && !isAutomatic.test(row))
                    .forEach(rows::set);
        }
        return rows;
    }

    /** Rows that are back as a person decided on them wait for that decision, so that no other row loses its partner to them. */
    private BitSet openRows(ReconciliationState state) {
        StateArrays states = state.states().flat();
        BitSet open = new BitSet();
        for (int row : state.states().rowsWith(Status.OPEN)) {
            open.set(
                    row,
                    !(afresh
                            && states.mark(row).origin() == Origin.PERSON
                            && states.mark(row).isHold()));
        }
        if (!mapping.returned.isEmpty() || !mapping.changed.isEmpty()) {
            for (Restoration.Standing standing : Restoration.restorable(state)) {
                int[] rows = Arrays.stream(standing.ids()).map(state.ids()::row).toArray();
                if (standing.decision().hasLapsed()
                        && Arrays.stream(rows).anyMatch(row -> mapping.returned.get(row) || mapping.changed.get(row))) {
                    Arrays.stream(rows).forEach(open::clear);
                }
            }
        }
        return open;
    }

    private FormerMatches formerMatches() {
        FormerMatches former = new FormerMatches(inputs.rowCount());
        int lastMatchId = before.states().lastMatchId();
        if (!takenApart.isEmpty()) {
            former.addAll(
                    old.rowCount(),
                    lastMatchId,
                    row -> takenApart.get(old.matchId(row)) && old.mark(row).origin() != Origin.PERSON
                            ? old.matchId(row)
                            : 0,
                    row -> mapping.ids.find(before.ids().id(row)));
        }
        if (!mapping.returned.isEmpty() || !mapping.changed.isEmpty()) {
            IntPredicate isBack = row -> row >= 0 && (mapping.returned.get(row) || mapping.changed.get(row));
            before.log()
                    .refreshes()
                    .flatMap(entry -> entry.effects().refreshReport().orElseThrow().brokenMatches().stream())
                    .filter(match ->
                            match.rowIds().stream().mapToInt(mapping.ids::find).anyMatch(isBack) && !wasManual(match))
                    .forEach(match -> former.add(match, mapping.ids, lastMatchId));
        }
        return former;
    }

    private boolean wasManual(RefreshReport.BrokenMatch match) {
        Decision decision =
                before.decisions().get(Math.toIntExact(match.rowIds().get(0)));
        return decision != null
                && decision.entry().action() == Action.MATCH
                && decision.entry().matchId().orElseThrow() == match.matchId();
    }

    /** A match that was made again has its old Match Id, and so is not among these. */
    private List<RefreshReport.BrokenMatch> brokenMatches(StateArrays now, BitSet touched) {
        BitSet broken = (BitSet) takenApart.clone();
        touched.stream().forEach(row -> broken.clear(now.matchId(row)));
        int[] ids = Rows.of(broken);
        return IntStream.of(ids)
                .mapToObj(id -> new RefreshReport.BrokenMatch(id, before.ids().ids(old.rowsOf(id))))
                .toList();
    }

    /** Returns the IDs of the rows that came, went or changed, or whose status or match did. */
    private List<Long> affectedIds(StateArrays now, BitSet touched) {
        BitSet rows = (BitSet) mapping.changed.clone();
        touched.stream()
                .filter(row -> {
                    int was = mapping.oldOfNew[row];
                    return was < 0
                            || old.matchId(was) != now.matchId(row)
                            || !old.mark(was).hasStatusOf(now.mark(row));
                })
                .forEach(rows::set);
        return Rows.asIds(IntStream.concat(
                        rows.stream().map(mapping.ids::id),
                        mapping.removed.stream().map(before.ids()::id))
                .toArray());
    }

    private HistoryEntry entry(RefreshReport report, List<Long> ids, boolean isIdle) {
        List<Long> broken = report.brokenMatches().stream()
                .map(RefreshReport.BrokenMatch::matchId)
                .toList();
        String detail = action == Action.REFRESH
                ? report.toString()
                : "Matched afresh. "
                        + (broken.isEmpty() ? "No match broke." : "It broke " + Wording.some("Match Id", broken) + ".");
        return before.entry(
                action,
                "",
                ids,
                null,
                0,
                detail,
                new Effects(
                        List.of(),
                        broken,
                        List.of(),
                        Optional.empty(),
                        Map.of(),
                        Optional.of(report),
                        isIdle,
                        "",
                        List.of(),
                        mapping.endedRemainders));
    }
}
