package dev.tieout.check;

import dev.tieout.table.internal.column.ColumnTable;
import dev.tieout.table.internal.job.Heap;
import dev.tieout.table.internal.job.Job;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** One run of a check or a suite, under one deadline. */
final class CheckRunner {
    private final CheckContext context;
    private final Variables shared;
    private final Job job;
    private final AggregateReader reader;
    private final RunObservations observations = new RunObservations();

    CheckRunner(CheckContext context, Variables shared) {
        this.context = context;
        this.shared = shared;
        this.job = Job.start(context.options());
        this.reader = new AggregateReader(job);
    }

    CheckResult run(Check check) {
        CheckResult result = hasTwoSides(check) ? inOneSnapshot(() -> evaluate(check)) : evaluate(check);
        keepObservations(List.of(result));
        return result;
    }

    /** Metrics are judged after the snapshot, because their history may need the connection that it holds. */
    List<CheckResult> runAll(List<Check> checks) {
        SortedMap<Integer, CheckResult> done = new TreeMap<>();
        inOneSnapshot(() -> {
            reader.readAhead(
                    checks.stream().flatMap(check -> aggregates(check).stream()).toList());
            return evaluate(checks, CheckRunner::hasTwoSides, done);
        });
        List<CheckResult> results =
                List.copyOf(evaluate(checks, check -> !hasTwoSides(check), done).values());
        keepObservations(results);
        return results;
    }

    private SortedMap<Integer, CheckResult> evaluate(
            List<Check> checks, Predicate<Check> wanted, SortedMap<Integer, CheckResult> done) {
        for (int i = 0; i < checks.size(); i++) {
            if (wanted.test(checks.get(i))) {
                done.put(i, evaluate(checks.get(i)));
                job.progress("Checking", done.size(), checks.size());
            }
        }
        return done;
    }

    /** Two sources may share a pool of one connection, so neither may keep it. */
    private <T> T inOneSnapshot(Supplier<T> reads) {
        return context.target().equals(context.reference()) ? context.target().inOneSnapshot(reads) : reads.get();
    }

    private static boolean hasTwoSides(Check check) {
        return check instanceof AggregationComparisonCheck || check instanceof DataDiffCheck;
    }

    private void keepObservations(List<CheckResult> results) {
        context.history().ifPresent(history -> RunObservations.keep(results, history));
    }

    private List<ZoneId> zones(Check check) {
        return hasTwoSides(check)
                ? List.of(context.target().zone(), context.reference().zone())
                : List.of(context.target().zone());
    }

    private CheckResult evaluate(Check check) {
        return new Findings(check.name(), zones(check), job).conclude(findings -> {
            if (check instanceof AggregationComparisonCheck comparison) {
                List<Side> sides = aggregates(check);
                new AggregateComparison(comparison, sides.get(0), sides.get(1)).report(reader, findings, job);
            } else if (check instanceof DataDiffCheck diff) {
                Heap.step(job.options(), () -> {
                    ColumnTable target =
                            reader.rows(Side.ofRows(diff.target(), context.target(), variables(check)), findings);
                    Heap.hold(target);
                    ColumnTable reference =
                            reader.rows(Side.ofRows(diff.reference(), context.reference(), variables(check)), findings);
                    new Diff(diff, target, reference, job).report(findings);
                });
            } else {
                observe(metric(check), findings);
            }
        });
    }

    private void observe(MetricCheck check, Findings findings) {
        Side side = aggregates(check).get(0);
        Series series = new Series(check, side);
        findings.series = Optional.of(series.name());
        if (context.history().isPresent()) {
            observations.claim(series.name(), check.name(), side);
        }
        MetricJudge judge = new MetricJudge(check, side, series, findings);
        List<Observation> earlier = judge.baselines(context.history());
        judge.report(
                reader.aggregate(side, findings).column(0),
                earlier,
                job.options().clock().instant());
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
