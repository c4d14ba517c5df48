package dev.tieout.check;

import dev.tieout.check.internal.Statements;
import dev.tieout.source.internal.HashedComparison;
import dev.tieout.table.internal.column.ColumnTable;
import dev.tieout.table.internal.job.Heap;
import dev.tieout.table.internal.job.Job;
import dev.tieout.table.internal.text.Wording;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.OptionalLong;

/** A diff that fetches only what the hashes leave. It counts every difference, and lists as many as fit. */
final class HashedDiff implements HashedComparison.Slices<HashedDiff.Slice> {
    /** A listed difference takes several times the memory of its two rows. */
    private static final int PARTS_OF_FREE_MEMORY = 16;

    record Slice(Diff.Counts counts, List<ColumnTable> unequal, DuplicateKeys duplicates, long fetched) {}

    private final DiffRows rows;
    private final Job job;
    private final long room = Heap.free() / PARTS_OF_FREE_MEMORY;
    private final List<List<ColumnTable>> listed = new ArrayList<>();
    private final List<Slice> slices = new ArrayList<>();
    private long listedBytes;

    HashedDiff(DiffRows rows, Job job) {
        this.rows = rows;
        this.job = job;
    }

    Diff.Counts report(Findings findings) {
        List<SentQuery> sent = Collections.synchronizedList(findings.statements);
        HashedComparison.Statements statements = (source, sql) -> ColumnTable.of(
                Statements.result(source, sql, OptionalLong.empty(), job, sent).table());
        long settled =
                new HashedComparison(rows.queries(), rows.hashed(), /* nullsMatch= */ true, statements, job).run(this);
        Diff.Counts counts =
                slices.stream().map(Slice::counts).reduce(new Diff.Counts(0, 0, 0, settled), Diff.Counts::plus);
        Diff ofListed = new Diff(rows.columns(), listed(0), listed(1), job);
        ofListed.report(findings, counts);
        findings.notes.addAll(slices.stream()
                .map(Slice::duplicates)
                .reduce(DuplicateKeys.NONE, DuplicateKeys::plus)
                .notes(" among the rows that were fetched"));
        long shown = ofListed.counts().unequal();
        if (shown < counts.unequal()) {
            findings.notes.add("Only " + Wording.count(shown, "row")
                    + " of those that differ are listed, since more would not fit the memory.");
        }
        findings.notes.add("The databases settled " + Wording.count(settled, "pair") + " by their hashes, and sent "
                + Wording.count(slices.stream().mapToLong(Slice::fetched).sum(), "row") + " in "
                + Wording.count(slices.size(), "slice") + ".");
        return counts;
    }

    private ColumnTable listed(int side) {
        return rows.queries()
                .get(side)
                .endToEnd(listed.stream().map(tables -> tables.get(side)).toList());
    }

    @Override
    public Slice compare(ColumnTable target, ColumnTable reference) {
        Diff diff = rows.diff(target, reference);
        // The first difference is always listed, so that the check fails.
        long left = listed.isEmpty() ? Math.max(1, room) : room - listedBytes;
        long bytesPerLine =
                1 + bytes(List.of(target, reference)) / Math.max(1, Math.max(target.rowCount(), reference.rowCount()));
        int lines = (int) Math.min(Integer.MAX_VALUE, left <= 0 ? 0 : 1 + left / bytesPerLine);
        return new Slice(
                diff.counts(),
                diff.unequalTables(lines),
                diff.duplicateKeys(),
                (long) target.rowCount() + reference.rowCount());
    }

    @Override
    public void keep(Slice slice) {
        slices.add(new Slice(slice.counts, List.of(), slice.duplicates, slice.fetched));
        if (slice.unequal.stream().anyMatch(table -> table.rowCount() > 0)) {
            slice.unequal.forEach(Heap::hold);
            listed.add(slice.unequal);
            listedBytes += bytes(slice.unequal);
        }
    }

    private static long bytes(List<ColumnTable> tables) {
        return tables.stream().mapToLong(ColumnTable::heapBytes).sum();
    }

    @Override
    public void forget() {
        slices.clear();
        listed.clear();
        listedBytes = 0;
    }
}
