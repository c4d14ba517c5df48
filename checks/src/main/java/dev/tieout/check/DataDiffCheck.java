package dev.tieout.check;

import dev.tieout.match.Tolerance;
import dev.tieout.table.RunOptions;
import dev.tieout.table.Table;
import dev.tieout.table.TieoutException;
import dev.tieout.table.internal.column.ColumnTable;
import dev.tieout.table.internal.job.Heap;
import dev.tieout.table.internal.job.Job;
import dev.tieout.table.internal.spec.HiddenImplementation;
import dev.tieout.table.internal.spec.Lists;
import dev.tieout.table.internal.spec.Require;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.immutables.value.Value;

/**
 * Holds when two tables have the same columns and the same rows, and lists the rows added, removed and changed. NULL
 * equals NULL, and each copy of a row needs a copy on the other side. Two empty sides fail, since they prove nothing.
 * The rows are fetched.
 *
 * <pre>{@code
 * CheckResult result = DataDiffCheck.between("ORDERS_COPY", "ORDERS").byKey("ID").run(source);
 * }</pre>
 */
@Value.Immutable
@HiddenImplementation
public abstract non-sealed class DataDiffCheck implements Check {
    DataDiffCheck() {}

    @Override
    public abstract String name();

    @Override
    public abstract Variables variables();

    /** Returns the side that is checked; a row that only it has is added. */
    public abstract Selection target();

    /** Returns the side that it is checked against; a row that only it has is removed. */
    public abstract Selection reference();

    /** Returns the columns that identify a row; with none, rows are only added or removed, never changed. */
    public abstract List<String> keys();

    /** Returns what counts as equal in some columns, sorted by column. */
    public abstract Map<String, Tolerance> tolerances();

    /** Returns the columns that are not compared, and that one side may lack. */
    public abstract List<String> ignored();

    /** Compares two whole tables. */
    public static DataDiffCheck between(String target, String reference) {
        return between(Selection.of(target), Selection.of(reference));
    }

    /** Compares two tables, each with its own filters. */
    public static DataDiffCheck between(Selection target, Selection reference) {
        String name = target.table() + " has the rows of " + reference.table();
        return ImmutableDataDiffCheck.builder()
                .name(name)
                .target(target)
                .reference(reference)
                .variables(Variables.none())
                .build();
    }

    /** Names the check. */
    public final DataDiffCheck named(String newName) {
        return copy().withName(newName);
    }

    /** Filters both sides. */
    public final DataDiffCheck where(String filter) {
        return copy().withTarget(target().where(filter))
                .withReference(reference().where(filter));
    }

    /** Takes rows with equal values in these columns for the same row. */
    public final DataDiffCheck byKey(String... columns) {
        return copy().withKeys(Lists.plus(keys(), List.of(columns)));
    }

    /** Counts a column's values as equal when they are this close. On a key, it can only ignore case and the like. */
    public final DataDiffCheck within(String column, Tolerance tolerance) {
        Map<String, Tolerance> all = new TreeMap<>(tolerances());
        all.put(column, tolerance);
        return copy().withTolerances(all);
    }

    /** Leaves these columns out. */
    public final DataDiffCheck ignoring(String... columns) {
        return copy().withIgnored(Lists.plus(ignored(), List.of(columns)));
    }

    /**
     * Gives <code>{{ variable }}</code> its value on both sides.
     *
     * @throws TieoutException with {@code INVALID_PARAMETER} for null, or a type that cannot be bound
     */
    public final DataDiffCheck bind(String variable, Object value) {
        return copy().withVariables(variables().with(variable, value));
    }

    /**
     * Compares two tables in memory. The check's table names are then only labels, and it can have no filter.
     *
     * @throws TieoutException with {@code INVALID_ARGUMENT} if it has a filter, and {@code CANCELLED} on an interrupt
     */
    public final CheckResult run(Table targetRows, Table referenceRows) {
        return run(targetRows, referenceRows, RunOptions.defaults());
    }

    /** As {@link #run(Table, Table)}, under a deadline and with a clock. */
    public final CheckResult run(Table targetRows, Table referenceRows, RunOptions options) {
        Require.that(
                target().filters().isEmpty() && reference().filters().isEmpty(),
                "A filter is SQL, and needs a source. Load the tables into an EmbeddedSource.");
        Job job = Job.start(options);
        return new Findings(name(), List.of(), job)
                .conclude(findings -> Heap.step(
                        options,
                        () -> new Diff(this, ColumnTable.of(targetRows), ColumnTable.of(referenceRows), job)
                                .report(findings)));
    }

    private ImmutableDataDiffCheck copy() {
        return ImmutableDataDiffCheck.copyOf(this);
    }

    @Override
    public final String toString() {
        return target() + " has the rows of " + reference()
                + (keys().isEmpty() ? "" : ", by " + String.join(", ", keys()))
                + (tolerances().isEmpty() ? "" : ", " + tolerances())
                + (ignored().isEmpty() ? "" : ", ignoring " + String.join(", ", ignored()));
    }
}
