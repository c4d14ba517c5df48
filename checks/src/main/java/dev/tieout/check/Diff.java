package dev.tieout.check;

import dev.tieout.check.internal.PairedRows;
import dev.tieout.check.internal.SameValues;
import dev.tieout.match.Condition;
import dev.tieout.match.MatchSpec;
import dev.tieout.match.internal.Agreement;
import dev.tieout.match.internal.Pairing;
import dev.tieout.match.internal.Pairing.Matches;
import dev.tieout.table.ColumnType;
import dev.tieout.table.internal.column.Column;
import dev.tieout.table.internal.column.ColumnBuilder;
import dev.tieout.table.internal.column.ColumnTable;
import dev.tieout.table.internal.column.Values;
import dev.tieout.table.internal.job.Job;
import dev.tieout.table.internal.rows.IntList;
import dev.tieout.table.internal.rows.Rows;
import dev.tieout.table.internal.spec.Lists;
import dev.tieout.table.internal.text.Wording;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Evaluates a {@link DataDiffCheck}: equal rows pair first, and then what is left pairs by key, as changed. */
final class Diff {
    private static final int WHOLE_ROW = -1;

    /** The rows that are not plainly the same. Every row whose key is repeated is among them. */
    private final ColumnTable target;

    private final ColumnTable reference;
    private final int targetCount;
    private final Job job;
    private final DiffColumns columns;
    private final SameValues same;
    private final List<Condition> identity;
    private final List<String> identityNames;

    private final PairedRows lines;

    /** How many rows fared in each way. */
    record Counts(long added, long removed, long changed, long same) {
        Counts plus(Counts other) {
            return new Counts(added + other.added, removed + other.removed, changed + other.changed, same + other.same);
        }

        long unequal() {
            return added + removed + changed;
        }

        @Override
        public String toString() {
            return Wording.count(added) + " added, " + Wording.count(removed) + " removed, " + Wording.count(changed)
                    + " changed, " + Wording.count(same) + " the same.";
        }
    }

    Diff(DiffColumns columns, ColumnTable allOfTarget, ColumnTable allOfReference, Job job) {
        this.targetCount = allOfTarget.rowCount();
        if (columns.keys().isEmpty() || columns.fields().isEmpty()) {
            this.target = allOfTarget;
            this.reference = allOfReference;
        } else {
            SameValues all = new SameValues(allOfTarget, allOfReference, columns.compared());
            int[] rows = Pairing.unsettledRows(
                    all.left(), all.right(), all.pass(columns.keys()), all.pass(columns.fields()), job);
            int split = Rows.countBelow(rows, targetCount);
            this.target = allOfTarget.take(Arrays.copyOf(rows, split), job);
            this.reference = allOfReference.take(Rows.shifted(rows, split, -targetCount), job);
        }
        this.job = job;
        this.columns = columns;
        this.same = new SameValues(target, reference, columns.compared());
        this.identity = columns.keys().isEmpty() ? columns.fields() : columns.keys();
        this.identityNames = identity.stream().map(Condition::source1).toList();
        this.lines = unequalRows();
    }

    Counts counts() {
        long removed = Arrays.stream(lines.left()).filter(row -> row < 0).count();
        long added = Arrays.stream(lines.right()).filter(row -> row < 0).count();
        return new Counts(added, removed, lines.size() - added - removed, targetCount - (lines.size() - removed));
    }

    /** Returns the target's and the reference's rows in the first lines that differ. A diff of those finds the same differences. */
    List<ColumnTable> unequalTables(int mostLines) {
        return List.of(
                target.take(
                        Arrays.stream(lines.left())
                                .limit(mostLines)
                                .filter(row -> row >= 0)
                                .toArray(),
                        job),
                reference.take(
                        Arrays.stream(lines.right())
                                .limit(mostLines)
                                .filter(row -> row >= 0)
                                .toArray(),
                        job));
    }

    DuplicateKeys duplicateKeys() {
        return DuplicateKeys.of(columns.keys(), target, reference, job);
    }

    Counts report(Findings findings) {
        Counts counts = counts();
        report(findings, counts);
        findings.notes.addAll(duplicateKeys().notes(""));
        return counts;
    }

    /** Lists these tables' differences, as a part of larger tables that have these counts. */
    void report(Findings findings, Counts counts) {
        Differences differences = differences();
        List<Anomaly> shape = counts.unequal() + counts.same > 0
                ? columns.strays()
                : Lists.plus(
                        columns.strays(),
                        List.of(Anomaly.shape("Neither side has any row, so nothing was compared.", "", null, null)));
        findings.anomalies = Lists.lazy(
                shape.size() + differences.size(),
                i -> i < shape.size() ? shape.get(i) : differences.anomaly(i - shape.size()));
        findings.values(
                List.of("Change"), identityNames, List.of("Field", "Target", "Reference"), differences.asColumns());
        findings.notes.add(counts.toString());
    }

    private PairedRows unequalRows() {
        MatchSpec spec = same.on(columns.compared());
        if (!columns.keys().isEmpty()) {
            spec = spec.then(same.on(columns.keys()));
        }
        Matches matches = Pairing.match(same.left(), same.right(), spec, job);
        int[] matchOfRow = matches.matchOfRow();
        int lastEqual = matches.lastMatchOfPass()[0];
        int[] referenceOfMatch = Rows.filled(target.rowCount() + 1, -1);
        for (int row = target.rowCount(); row < matchOfRow.length; row++) {
            referenceOfMatch[matchOfRow[row]] = matchOfRow[row] == 0 ? -1 : row;
        }
        int[] rows = Rows.where(
                matchOfRow.length,
                row -> matchOfRow[row] == 0 || (matchOfRow[row] > lastEqual && row < target.rowCount()));
        return PairedRows.of(target, reference, identity, Rows.pick(referenceOfMatch, matchOfRow), rows);
    }

    private Differences differences() {
        // Each line's cells are fetched once, a column at a time, and then read in order.
        ColumnTable now = same.left().take(lines.left(), job);
        ColumnTable before = same.right().take(lines.right(), job);
        List<BitSet> changed = job.map(
                columns.fields().size(),
                lines.size(),
                field -> changedLines(columns.fields().get(field), now, before));
        IntList lineOf = new IntList();
        IntList fieldOf = new IntList();
        for (int line = 0; line < lines.size(); line++) {
            boolean paired = lines.left()[line] >= 0 && lines.right()[line] >= 0;
            for (int field = paired ? 0 : WHOLE_ROW; field < (paired ? changed.size() : 0); field++) {
                if (!paired || changed.get(field).get(line)) {
                    lineOf.add(line);
                    fieldOf.add(field);
                }
            }
        }
        return new Differences(now, before, lineOf.toArray(), fieldOf.toArray());
    }

    private BitSet changedLines(Condition field, ColumnTable now, ColumnTable before) {
        BitSet changed = new BitSet();
        for (Condition part : same.inPlaceOf(field)) {
            Agreement agreement = Agreement.of(part, now, before, job);
            for (int line = 0; line < lines.size(); line++) {
                if (!agreement.holds(line, line)) {
                    changed.set(line);
                }
            }
        }
        return changed;
    }

    /** One for each row that a side lacks, and one for each field that changed. */
    private final class Differences {
        private final int[] lineOf;
        private final int[] fieldOf;
        private final List<Column> targetFields;
        private final List<Column> referenceFields;

        /** The tables have a row for each line. */
        Differences(ColumnTable now, ColumnTable before, int[] lineOf, int[] fieldOf) {
            this.lineOf = lineOf;
            this.fieldOf = fieldOf;
            this.targetFields = columns.fields().stream()
                    .map(field -> now.column(field.source1()))
                    .toList();
            this.referenceFields = columns.fields().stream()
                    .map(field -> before.column(field.source2()))
                    .toList();
        }

        int size() {
            return lineOf.length;
        }

        Anomaly anomaly(int i) {
            String key = lines.describe(lineOf[i], identityNames);
            Object now = targetValue(i);
            Object before = referenceValue(i);
            String what = fieldOf[i] == WHOLE_ROW
                    ? " is in the " + (kind(i) == Anomaly.Kind.ADDED ? "target" : "reference") + " only."
                    : " has " + field(i) + " " + Values.literal(LookAlikes.shown(now, before)) + " in the target and "
                            + Values.literal(LookAlikes.shown(before, now)) + " in the reference.";
            return new Anomaly(
                    kind(i), "The row " + key + what, key, Optional.ofNullable(now), Optional.ofNullable(before));
        }

        List<Column> asColumns() {
            List<Supplier<Column>> made = new ArrayList<>(List.of(() -> texts(i -> kind(i).name())));
            lines.keys().forEach(key -> made.add(() -> key.take(lineOf)));
            made.add(() -> texts(this::field));
            made.add(() -> texts(i -> LookAlikes.shown(targetValue(i), referenceValue(i))));
            made.add(() -> texts(i -> LookAlikes.shown(referenceValue(i), targetValue(i))));
            return job.map(made.size(), size(), i -> made.get(i).get());
        }

        private Column texts(IntFunction<@Nullable Object> cell) {
            job.checkpoint();
            ColumnBuilder texts = ColumnBuilder.of(ColumnType.TEXT, size());
            for (int i = 0; i < size(); i++) {
                Object value = cell.apply(i);
                texts.add(value == null ? null : Values.text(value));
            }
            return texts.build();
        }

        private Anomaly.Kind kind(int i) {
            return fieldOf[i] != WHOLE_ROW
                    ? Anomaly.Kind.CHANGED
                    : lines.left()[lineOf[i]] < 0 ? Anomaly.Kind.REMOVED : Anomaly.Kind.ADDED;
        }

        private @Nullable String field(int i) {
            return fieldOf[i] == WHOLE_ROW
                    ? null
                    : columns.fields().get(fieldOf[i]).source1();
        }

        private @Nullable Object targetValue(int i) {
            return fieldOf[i] == WHOLE_ROW ? null : targetFields.get(fieldOf[i]).value(lineOf[i]);
        }

        private @Nullable Object referenceValue(int i) {
            return fieldOf[i] == WHOLE_ROW
                    ? null
                    : referenceFields.get(fieldOf[i]).value(lineOf[i]);
        }
    }
}
