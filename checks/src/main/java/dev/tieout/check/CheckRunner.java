package dev.tieout.check;

import dev.tieout.table.internal.Column;
import dev.tieout.table.internal.ColumnTable;
import dev.tieout.table.internal.Require;
import dev.tieout.table.internal.Work;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** One run of a check or a suite, under one deadline. */
final class CheckRunner {
    private final CheckContext context;
    private final Variables shared;
    private final Work work;
    private final AggregateReader reader;
    private final Map<String, MetricCheck> observed = new HashMap<>();
    private final Map<String, Observation> observations = new LinkedHashMap<>();

    CheckRunner(CheckContext context, Variables shared) {
        this.context = context;
        this.shared = shared;
        this.work = Work.start(context.options());
        this.reader = new AggregateReader(work);
    }

    CheckResult run(Check check) {
        CheckResult result = evaluate(check);
        keepObservations();
        return result;
    }

    List<CheckResult> runAll(List<Check> checks) {
        reader.readAhead(
                checks.stream().flatMap(check -> aggregates(check).stream()).toList());
        List<CheckResult> results = new ArrayList<>();
        for (Check check : checks) {
            results.add(evaluate(check));
            work.progress("Checking", results.size(), checks.size());
        }
        keepObservations();
        return results;
    }

    /** Only after the last check, so that two checks of one metric have the same baseline. */
    private void keepObservations() {
        context.history().ifPresent(history -> observations.forEach(history::add));
    }

    private CheckResult evaluate(Check check) {
        return new Findings(check.name(), work).conclude(findings -> {
            if (check instanceof AggregationComparisonCheck comparison) {
                List<Side> sides = aggregates(check);
                new AggregateComparison(comparison, sides.get(0), sides.get(1)).report(reader, findings, work);
            } else if (check instanceof DataDiffCheck diff) {
                ColumnTable target =
                        reader.rows(Side.ofRows(diff.target(), context.target(), variables(check)), findings);
                ColumnTable reference =
                        reader.rows(Side.ofRows(diff.reference(), context.reference(), variables(check)), findings);
                new Diff(diff, target, reference, work).report(findings);
            } else {
                observe(metric(check), findings);
            }
        });
    }

    private void observe(MetricCheck check, Findings findings) {
        Side side = aggregates(check).get(0);
        MetricCheck namesake = observed.putIfAbsent(check.name(), check);
        if (context.history().isPresent()
                && namesake != null
                && !aggregates(namesake).get(0).equals(side)) {
            throw Require.invalid("Two checks are named \"" + check.name()
                    + "\" but measure different things, and would mix their observations. Give each its own name.");
        }
        MetricJudge judge = new MetricJudge(check, side, findings);
        List<Observation> earlier = judge.baseline(context.history());
        Column value = reader.aggregate(side, findings).column(0);
        judge.report(
                value,
                earlier,
                number -> observations.put(
                        check.name(), new Observation(work.options().clock().instant(), number)));
    }

    private List<Side> aggregates(Check check) {
        if (check instanceof AggregationComparisonCheck comparison) {
            return List.of(
                    new Side(comparison.target(), context.target(), variables(check)),
                    new Side(comparison.reference(), context.reference(), variables(check)));
        }
        return check instanceof DataDiffCheck
                ? List.of()
                : List.of(new Side(metric(check).aggregate(), context.target(), variables(check)));
    }

    private Variables variables(Check check) {
        return shared.overriddenBy(check.variables());
    }

    private static MetricCheck metric(Check check) {
        return check instanceof VolumetricCheck count ? count.asMetric() : (MetricCheck) check;
    }
}
