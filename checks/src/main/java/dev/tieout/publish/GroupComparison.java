package dev.tieout.publish;

import dev.tieout.check.internal.PairedRows;
import dev.tieout.match.Condition;
import dev.tieout.match.Tolerance;
import dev.tieout.match.internal.Agreement;
import dev.tieout.table.ColumnType;
import dev.tieout.table.Table;
import dev.tieout.table.internal.column.Aligned;
import dev.tieout.table.internal.column.Column;
import dev.tieout.table.internal.column.ColumnBuilder;
import dev.tieout.table.internal.column.ColumnTable;
import dev.tieout.table.internal.column.Numbers;
import dev.tieout.table.internal.column.Values;
import dev.tieout.table.internal.column.WordColumn;
import dev.tieout.table.internal.job.Job;
import dev.tieout.table.internal.rows.Rows;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Holds a candidate's rows against the recomputed ones, group by group. */
final class GroupComparison {
    private static final int DIFFERENCES_KEPT = 100;

    private final Measure measure;
    private final Question question;
    private final Recomputation recomputed;
    private final ColumnTable candidate;
    private final Job job;
    private final PairedRows lines;
    private final ColumnTable found;
    private final ColumnTable expected;

    GroupComparison(Measure measure, Question question, Recomputation recomputed, ColumnTable candidate, Job job) {
        this.measure = measure;
        this.question = question;
        this.recomputed = recomputed;
        this.candidate = candidate;
        this.job = job;
        this.lines = PairedRows.onKeys(candidate, recomputed.groups(), 1, job);
        this.found = candidate.take(lines.left());
        this.expected = recomputed.groups().take(lines.right());
    }

    List<Step.Finding> items() {
        Agreement equal = agreement(found.column(2), expected.column(2), Tolerance.exact());
        List<Step.Finding> findings = differences(
                line -> hasItems(line)
                        ? equal.holds(line, line)
                        : isNothing(found.column(2).value(line)),
                line -> new Step.Finding(
                        "Items" + of(line),
                        hasItems(line) ? shown(expected, 2, line) : "0",
                        lines.left()[line] < 0 ? "no row" : shown(found, 2, line),
                        false));
        if (findings.isEmpty()) {
            String count = recomputed.groups().sum("Items").toPlainString();
            findings.add(new Step.Finding("Items in all", count, count, true));
        }
        return findings;
    }

    List<Step.Finding> values() {
        Agreement equal = agreement(found.column(1), expected.column(1), measure.tolerance());
        List<Step.Finding> findings = differences(
                line -> lines.right()[line] >= 0
                        && (hasItems(line)
                                ? !found.column(1).isNull(line) && equal.holds(line, line)
                                : isNothing(found.column(1).value(line))),
                this::valueDifference);
        if (findings.isEmpty()) {
            String groups = Integer.toString(lines.size());
            findings.add(new Step.Finding("Values that agree", groups, groups, true));
        }
        if (question.isGrouped()
                && measure.aggregation().addsUpOverGroups()
                && Numbers.notFinite(candidate.column(1)).isEmpty()) {
            Column sum = Column.of(ColumnType.NUMBER, List.of(candidate.sum("Value")));
            Column total =
                    recomputed.total().hasValues() ? recomputed.total() : Column.of(ColumnType.NUMBER, List.of(0));
            findings.add(new Step.Finding(
                    "Sum of the groups",
                    Values.text(total.present(0)),
                    Values.text(sum.present(0)),
                    agreement(sum, total, measure.tolerance()).holds(0, 0)));
        }
        return findings;
    }

    /**
     * Only for a comparison with no differences, where each line is a true group. The values are the recomputed ones, since
     * a tolerance may have let others pass. A candidate's decimals say how it is to be shown, but a FLOAT's say nothing.
     */
    Table published() {
        WordColumn right = Numbers.amounts(expected.column(1), "Value");
        int scale =
                found.column(1) instanceof WordColumn given && given.type() == ColumnType.NUMBER && given.hasValues()
                        ? given.scale()
                        : right.scale();
        ColumnBuilder values = ColumnBuilder.of(ColumnType.NUMBER, lines.size());
        ColumnBuilder labels = ColumnBuilder.of(ColumnType.TEXT, lines.size());
        DateRange coverage = measure.coverage().orElseThrow().days();
        for (int line = 0; line < lines.size(); line++) {
            DateRange days = question.monthly()
                    ? DateRange.monthOf((LocalDate) expected.column(0).present(line))
                    : question.period();
            boolean available =
                    days.overlap(question.period()).flatMap(coverage::overlap).isPresent();
            boolean hasZero = available && measure.aggregation().kind() != Aggregation.Kind.AVERAGE;
            values.add(
                    hasItems(line)
                            ? right.decimal(line).setScale(scale, RoundingMode.HALF_UP)
                            : hasZero ? BigDecimal.ZERO : null);
            labels.add(
                    !available
                            ? "unavailable"
                            : days.overlap(coverage).equals(Optional.of(days)) ? "complete" : "partial");
        }
        return new ColumnTable(
                List.of("Group", "Value", "Coverage"), List.of(expected.column(0), values.build(), labels.build()));
    }

    private Step.Finding valueDifference(int line) {
        String value = lines.left()[line] < 0 ? "no row" : shown(found, 1, line);
        if (lines.right()[line] >= 0) {
            return new Step.Finding("Value" + of(line), hasItems(line) ? shown(expected, 1, line) : "0", value, false);
        }
        Column keys = lines.keys().get(0);
        boolean doubled = IntStream.of(line - 1, line + 1)
                .anyMatch(next -> next >= 0 && next < lines.size() && keys.compare(line, keys, next) == 0);
        return new Step.Finding(
                "Value" + of(line),
                doubled ? "one row" : "no such group",
                (doubled ? "another row, with " : "") + value,
                false);
    }

    private List<Step.Finding> differences(IntPredicate holds, IntFunction<Step.Finding> finding) {
        int[] failing = Rows.where(lines.size(), holds.negate());
        List<Step.Finding> findings = new ArrayList<>();
        Arrays.stream(failing).limit(DIFFERENCES_KEPT).mapToObj(finding).forEach(findings::add);
        if (failing.length > DIFFERENCES_KEPT) {
            findings.add(new Step.Finding(
                    "Further differences", "0", Integer.toString(failing.length - DIFFERENCES_KEPT), false));
        }
        return findings;
    }

    private boolean hasItems(int line) {
        return !isNothing(expected.column(2).value(line));
    }

    private String of(int line) {
        return question.isGrouped()
                ? " of " + Values.literal(lines.keys().get(0).value(line))
                : "";
    }

    private Agreement agreement(Column values, Column references, Tolerance tolerance) {
        Aligned aligned = Aligned.of(values, references, () -> "the candidate", () -> "the measure");
        return Agreement.of(new Condition("Value", "Value", tolerance), aligned, job);
    }

    private static boolean isNothing(@Nullable Object number) {
        return number == null || (number instanceof BigDecimal decimal ? decimal.signum() == 0 : (Double) number == 0);
    }

    private static String shown(ColumnTable table, int column, int line) {
        return Values.literal(table.column(column).value(line));
    }
}
