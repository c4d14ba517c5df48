package dev.tieout.reconcile;

import static java.util.Objects.requireNonNull;

import dev.tieout.match.MatchSpec;
import dev.tieout.query.QuerySpec;
import dev.tieout.reconcile.internal.Inputs;
import dev.tieout.reconcile.internal.Refresher;
import dev.tieout.source.Source;
import dev.tieout.table.Table;
import dev.tieout.table.internal.job.Job;
import dev.tieout.table.internal.text.Wording;
import java.util.List;
import java.util.function.BiFunction;

/** New rows for a reconciliation, and how to take them in. Immutable. */
public final class Refresh {
    final Refresher.Plan plan;

    private Refresh(Refresher.Plan plan) {
        this.plan = plan;
    }

    /** Takes these rows. */
    public static Refresh of(Table source1, Table source2) {
        return of((spec, job) -> Inputs.of(source1, source2, spec, job));
    }

    /** Takes the rows and the conditions of a cross-check. */
    public static Refresh of(QuerySpec query, Source source) {
        return of(query, source, source).runningRulesOn(source);
    }

    /** Takes the rows and the conditions of a cross-check across two sources. */
    public static Refresh of(QuerySpec query, Source source1, Source source2) {
        return of((spec, job) -> Inputs.fetch(query, source1, source2, job));
    }

    private static Refresh of(BiFunction<MatchSpec, Job, Inputs> inputs) {
        return new Refresh(new Refresher.Plan(inputs, List.of(List.of(), List.of()), List.of(), null));
    }

    /** Recognises rows by a column that both sources have. Without tracking, a row is known by its whole content. */
    public Refresh trackedBy(String column) {
        return trackedBy(column, column);
    }

    /** Recognises rows by one column of each source. */
    public Refresh trackedBy(String source1Column, String source2Column) {
        return trackedBy(List.of(source1Column), List.of(source2Column));
    }

    /** Recognises each source's rows by these columns. A row whose key is NULL or repeated is known by its content. */
    public Refresh trackedBy(List<String> source1Columns, List<String> source2Columns) {
        return new Refresh(new Refresher.Plan(
                plan.inputs(),
                List.of(List.copyOf(source1Columns), List.copyOf(source2Columns)),
                plan.rules(),
                plan.ruleSource()));
    }

    /**
     * Adds rules to those that the reconciliation remembers, in place of any of the same name. One that is new or has changed
     * runs on every row that no person has decided.
     */
    public Refresh applying(List<Rule> rules) {
        return new Refresh(new Refresher.Plan(plan.inputs(), plan.tracking(), List.copyOf(rules), plan.ruleSource()));
    }

    /** As {@link #applying(List)} and {@link #runningRulesOn}. */
    public Refresh applying(List<Rule> rules, Source source) {
        return applying(rules).runningRulesOn(source);
    }

    /** Names where SQL rules run. A cross-check's one source serves without this. */
    public Refresh runningRulesOn(Source source) {
        return new Refresh(new Refresher.Plan(plan.inputs(), plan.tracking(), plan.rules(), requireNonNull(source)));
    }

    @Override
    public String toString() {
        return "Refresh[source1 by " + tracking(plan.tracking().get(0)) + "; source2 by "
                + tracking(plan.tracking().get(1)) + "; "
                + Wording.count(plan.rules().size(), "rule") + "]";
    }

    private static String tracking(List<String> columns) {
        return columns.isEmpty() ? "whole content" : String.join(", ", columns);
    }
}
