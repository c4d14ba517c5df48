package dev.tieout.reconcile.internal;

import static java.util.Objects.requireNonNull;

import dev.tieout.filter.Field;
import dev.tieout.reconcile.Effects;
import dev.tieout.reconcile.HistoryEntry;
import dev.tieout.reconcile.Rule;
import dev.tieout.reconcile.RuleOutcome;
import dev.tieout.reconcile.Status;
import dev.tieout.source.InMemorySource;
import dev.tieout.source.Source;
import dev.tieout.table.TieoutException;
import dev.tieout.table.internal.column.ColumnTable;
import dev.tieout.table.internal.column.Grouping;
import dev.tieout.table.internal.column.RowOrder;
import dev.tieout.table.internal.job.Heap;
import dev.tieout.table.internal.job.Job;
import dev.tieout.table.internal.rows.Rows;
import dev.tieout.table.internal.spec.Lists;
import dev.tieout.table.internal.spec.Require;
import dev.tieout.table.internal.text.Names;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Runs rules in order of priority. */
final class RuleRunner {
    private RuleRunner() {}

    static ReconciliationState apply(ReconciliationState state, List<Rule> rules, @Nullable Source source) {
        // A missing source shows before any long work.
        rules.stream()
                .filter(rule -> rule.sql().isPresent())
                .findFirst()
                .ifPresent(rule -> requireSource(rule, source));
        return run(
                state.withRules(remembering(state.rules(), rules)),
                rules,
                RuleReach.whenApplied(),
                source,
                state.startJob());
    }

    /** Returns the earlier rules, less those whose names the later ones have, and then the later ones. */
    static List<Rule> remembering(List<Rule> earlier, List<Rule> later) {
        Set<String> names = later.stream().map(Rule::name).collect(Collectors.toSet());
        List<Rule> kept = earlier.stream()
                .filter(rule -> !names.contains(rule.name()) || later.contains(rule))
                .toList();
        return Lists.plus(
                kept,
                later.stream().filter(rule -> !kept.contains(rule)).distinct().toList());
    }

    static ReconciliationState forget(ReconciliationState state, String name) {
        List<Rule> kept =
                state.rules().stream().filter(rule -> !rule.name().equals(name)).toList();
        if (kept.size() == state.rules().size()) {
            throw Decisions.refusal("There is no rule " + Names.quote(name) + "."
                    + Names.didYouMean(kept.stream().map(Rule::name).toList(), name));
        }
        return state.withRules(kept)
                .logging(state.entry(
                        HistoryEntry.Action.FORGET_RULE,
                        name,
                        List.of(),
                        null,
                        0,
                        "Forgot the rule " + Names.quote(name) + ".",
                        Effects.NONE));
    }

    static ReconciliationState run(
            ReconciliationState start, List<Rule> rules, RuleReach reach, @Nullable Source source, Job job) {
        // The statuses before a rule and after it.
        Heap.reserve(rules.isEmpty() ? 0 : 16L * start.inputs().rowCount());
        SqlRules.Engine engine = null;
        ReconciliationState state = start;
        List<RuleOutcome> outcomes = new ArrayList<>();
        for (Rule rule :
                rules.stream().sorted(Comparator.comparingInt(Rule::priority)).toList()) {
            job.checkpoint();
            job.progress("Rules", outcomes.size(), rules.size());
            BitSet seen = reach.seen(rule, state);
            if (!reach.hasWork(rule, seen, state.inputs())) {
                outcomes.add(new RuleOutcome(rule, List.of(), 0, List.of(), List.of(), List.of()));
                continue;
            }
            if (rule.sql().isPresent() && engine == null) {
                engine = requireSource(rule, source) instanceof InMemorySource inMemory
                        ? SqlRules.inMemory(inMemory, job)
                        : new WarehouseRules(state.inputs(), requireNonNull(source), job);
            }
            try {
                RuleCondition condition = rule.filter().isPresent()
                        ? new RuleCondition.Filter(rule.filter().get(), job)
                        : new SqlRules(rule.sql().orElseThrow(), requireNonNull(engine), job);
                ReconciliationState before = state;
                RuleEffect effect = Heap.guard(() -> new RuleEffect(
                        before,
                        rule,
                        admittedGroups(rule, condition, before, seen, reach, job),
                        reach.former(rule, before),
                        job));
                outcomes.add(effect.outcome());
                state = effect.outcome().rowIds().isEmpty() && !reach.logsIdle(rule)
                        ? state
                        : Heap.guard(effect::result);
            } catch (TieoutException e) {
                throw new TieoutException(
                        e.code(),
                        "The rule " + Names.quote(rule.name()) + " failed, so no rule was applied. " + e.getMessage(),
                        e);
            }
        }
        if (engine instanceof WarehouseRules warehouse) {
            warehouse.requireUnchanged();
        }
        job.progress("Rules", rules.size(), rules.size());
        return state.with(state.caller().reporting(outcomes));
    }

    private static Source requireSource(Rule rule, @Nullable Source source) {
        if (source == null) {
            throw Require.invalid(
                    "The rule " + Names.quote(rule.name())
                            + " is SQL and needs a source to run on. Pass one, such as EmbeddedSource.builder().build(), to apply, rematch or Refresh.runningRulesOn.");
        }
        return source;
    }

    /** Runs the condition again without the rows that object to a group, since the others may still belong together. */
    private static RowGroups admittedGroups(
            Rule rule,
            RuleCondition condition,
            ReconciliationState state,
            @Nullable BitSet seen,
            RuleReach reach,
            Job job) {
        while (true) {
            int[] labels = Heap.guard(() -> groups(rule, condition, state, seen, job));
            Heap.reserve(4L * labels.length);
            if (rule.status() != Status.MATCHED) {
                StateArrays states = state.states().flat();
                Arrays.setAll(labels, row -> labels[row] < 0 || reach.spares(rule, row, states.mark(row)) ? -1 : 0);
            }
            RowGroups groups = RowGroups.of(labels, labels.length, row -> row);
            BitSet objections = rule.status() == Status.MATCHED ? reach.objections(rule, groups, state) : new BitSet();
            if (objections.isEmpty()) {
                return groups;
            }
            requireNonNull(seen).andNot(objections);
        }
    }

    /** Returns, for each row, -1 if the rule does not touch it, and otherwise a row number that stands for its group. */
    private static int[] groups(
            Rule rule, RuleCondition condition, ReconciliationState state, @Nullable BitSet seen, Job job) {
        List<RuleScope> scopes = RuleScope.of(rule, state, seen, job);
        Inputs inputs = state.inputs();
        if (scopes.size() == 1 || rule.fields().get(0).scope() == Field.Scope.ANY) {
            int[] groups = Rows.filled(inputs.rowCount(), -1);
            for (RuleScope scope : scopes) {
                condition.matching(scope).stream()
                        .forEach(item -> groups[inputs.start(scope.side()) + scope.rows()[item]] = 0);
            }
            return groups;
        }
        RuleScope left = scopes.get(0);
        RuleScope right = scopes.get(1);
        int[] links = condition.firstLinks(left, right);
        if (rule.status() == Status.MATCHED) {
            groupManyToOne(links, left.rows().length, right.table(), job);
        }
        if (links.length == inputs.rowCount()) {
            return links;
        }
        int[] groups = Rows.filled(inputs.rowCount(), -1);
        Rows.copyLinks(
                links,
                IntStream.concat(
                                Arrays.stream(left.rows()),
                                Arrays.stream(right.rows()).map(row -> inputs.leftCount() + row))
                        .toArray(),
                groups);
        return groups;
    }

    /**
     * A source1 item's link already names its group: the source2 key that it chose. This turns each source2 item's link
     * into a group too: its own key if that was chosen, and else the group of the source1 key that it is linked to.
     */
    private static void groupManyToOne(int[] links, int leftCount, ColumnTable rightKeys, Job job) {
        job.blocks(links.length - leftCount, (from, to) -> {
            for (int item = leftCount + from; item < leftCount + to; item++) {
                links[item] = links[item] < 0 ? -1 : links[links[item]];
            }
        });
        BitSet contested = Rows.matching(
                links.length - leftCount,
                row -> links[leftCount + row] >= 0 && links[leftCount + row] != leftCount + row,
                job);
        if (contested.isEmpty()) {
            return;
        }
        BitSet chosen = new BitSet();
        for (int item = 0; item < leftCount; item++) {
            if (links[item] >= 0) {
                chosen.set(links[item] - leftCount);
            }
        }
        // Rows with one key have one link, so they are rivals all together, and their first is the one that can be
        // chosen.
        RowOrder order = RowOrder.ascending(rightKeys.columns());
        int[] rivals = contested.stream()
                .filter(row -> order.applyAsInt(row, links[leftCount + row] - leftCount) != 0)
                .toArray();
        int[] leaders = Grouping.leaders(rightKeys.take(rivals, job).columns(), rivals.length, job);
        for (int i = 0; i < rivals.length; i++) {
            if (chosen.get(rivals[leaders[i]])) {
                links[leftCount + rivals[i]] = leftCount + rivals[leaders[i]];
            }
        }
    }
}
