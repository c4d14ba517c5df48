package dev.tieout.report;

import static java.util.Objects.requireNonNull;

import dev.tieout.check.SuiteResult;
import dev.tieout.close.PeriodClose;
import dev.tieout.file.TableFile;
import dev.tieout.file.internal.AtomicFile;
import dev.tieout.filter.Criterion;
import dev.tieout.publish.Answer;
import dev.tieout.query.GuardedQuery;
import dev.tieout.query.Layout;
import dev.tieout.query.QuerySpec;
import dev.tieout.reconcile.Overview;
import dev.tieout.reconcile.Reconciliation;
import dev.tieout.reconcile.WarehouseReconciliation;
import dev.tieout.reconcile.internal.Snapshot;
import dev.tieout.report.internal.AnswerSubject;
import dev.tieout.report.internal.BridgeChoice;
import dev.tieout.report.internal.CloseSubject;
import dev.tieout.report.internal.Document;
import dev.tieout.report.internal.FilesRead;
import dev.tieout.report.internal.Grid;
import dev.tieout.report.internal.JUnitReport;
import dev.tieout.report.internal.JsonReport;
import dev.tieout.report.internal.PageReport;
import dev.tieout.report.internal.Provenance;
import dev.tieout.report.internal.ReconciliationSubject;
import dev.tieout.report.internal.Reshaping;
import dev.tieout.report.internal.Subject;
import dev.tieout.report.internal.SuiteSubject;
import dev.tieout.report.internal.TableSubject;
import dev.tieout.report.internal.WorkbookReport;
import dev.tieout.source.QueryResult;
import dev.tieout.source.Source;
import dev.tieout.table.FileDigest;
import dev.tieout.table.RunOptions;
import dev.tieout.table.Table;
import dev.tieout.table.TieoutException;
import dev.tieout.table.internal.job.Heap;
import dev.tieout.table.internal.job.Job;
import dev.tieout.table.internal.spec.Require;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A result that can be filtered, sorted, paged, grouped and written out, without running its query again. Immutable and
 * safe to share between threads: each step returns a new report.
 *
 * <pre>{@code
 * Report.of(reconciliation).titled("January").write(Path.of("january.xlsx"));
 * Table totals = Report.of(ledger).groupBy("Customer").show(Figure.sum("Amount")).table();
 * }</pre>
 *
 * <p>Of two tables side by side, a step applies to each that has any of the columns that it names. Any step may
 * fail with {@code TIMED_OUT}, {@code CANCELLED} or {@code LIMIT_EXCEEDED}, as its {@link RunOptions} say.
 */
public final class Report {
    private final Subject subject;
    private final @Nullable List<Grid> reshaped;
    /** Null until the user sets one. */
    private final @Nullable String title;

    private final FilesRead cited;
    private final RunOptions options;

    private Report(
            Subject subject,
            @Nullable List<Grid> reshaped,
            @Nullable String title,
            FilesRead cited,
            RunOptions options) {
        this.subject = subject;
        this.reshaped = reshaped;
        this.title = title;
        this.cited = cited;
        this.options = options;
    }

    private static Report of(Subject subject, RunOptions options) {
        return new Report(subject, null, null, FilesRead.NONE, options);
    }

    /** Reports on a reconciliation, with the options that it ran with. Its table is {@link Reconciliation#rows()}. */
    public static Report of(Reconciliation reconciliation) {
        return of(Snapshot.of(reconciliation), reconciliation.overview());
    }

    /**
     * Reports on a run in the warehouse. The verdict and overview include the rows that were only counted. The table, the
     * reasons and the totals are those of {@link WarehouseReconciliation#remainder()}, and the report says so.
     */
    public static Report of(WarehouseReconciliation reconciliation) {
        return of(Snapshot.of(reconciliation.remainder()), reconciliation.overview());
    }

    private static Report of(Snapshot state, Overview overview) {
        return of(new ReconciliationSubject(state, overview, state.names(), BridgeChoice.BY_ROLES), state.options());
    }

    /**
     * Reports on a close: its statement, proof, outstanding rows and sign-off, and then its reconciliation. Its table has the
     * statement, the outstanding rows and the sign-off as lines: PART, LINE, AMOUNT, CURRENCY, DATE, AGE_DAYS and DETAIL.
     */
    public static Report of(PeriodClose close) {
        Report rows = of(close.reconciliation()).sidesNamed(CloseSubject.SIDES.get(0), CloseSubject.SIDES.get(1));
        return of(new CloseSubject(close, rows.subject), rows.options);
    }

    /** Reports on a table. */
    public static Report of(Table table) {
        return of(new TableSubject(List.of(Grid.of(table)), null), RunOptions.defaults());
    }

    /** Reports on a suite. Its table has a row for each check: Check, Outcome, Anomalies and Message. */
    public static Report of(SuiteResult suite) {
        return of(new SuiteSubject(suite), RunOptions.defaults());
    }

    /** Reports on a gate's answer. Its table is the answer's rows, with none unless it was published. */
    public static Report of(Answer answer) {
        return of(new AnswerSubject(answer), RunOptions.defaults());
    }

    /** Reports on two tables that are shown together and not matched. */
    public static Report sideBySide(Table first, Table second) {
        return of(new TableSubject(List.of(Grid.of(first), Grid.of(second)), null), RunOptions.defaults());
    }

    /**
     * Runs a query of any layout, which needs a value for every parameter, and reports on it with its SQL.
     *
     * @throws TieoutException with a code of {@link QuerySpec#guard} or of {@link Source#execute}, and
     *     {@code UNKNOWN_COLUMN} or {@code TYPE_MISMATCH} if a match condition does not fit the results
     */
    public static Report run(QuerySpec query, Source source) {
        return run(query, source, source);
    }

    /** As {@link #run(QuerySpec, Source)}. The options also serve every later step. */
    public static Report run(QuerySpec query, Source source, RunOptions options) {
        return run(query, source, source, options);
    }

    /** As {@link #run(QuerySpec, Source)}, with any second query on another source. */
    public static Report run(QuerySpec query, Source source1, Source source2) {
        return run(query, source1, source2, RunOptions.defaults());
    }

    /** As {@link #run(QuerySpec, Source, Source)}. The options also serve every later step. */
    public static Report run(QuerySpec query, Source source1, Source source2, RunOptions options) {
        GuardedQuery guarded = query.guard(source1.dialect(options), source2.dialect(options));
        if (guarded.layout() == Layout.CROSS_CHECK) {
            return of(Reconciliation.run(query, source1, source2, options));
        }
        List<QueryResult> results = guarded.execute(source1, source2, options, OptionalLong.empty());
        Provenance run = new Provenance(
                options.clock().instant(),
                Optional.of(query),
                List.of(source1.name(), source2.name()).subList(0, results.size()),
                List.of(source1.zone(), source2.zone()).subList(0, results.size()),
                results.stream().flatMap(result -> result.queryId().stream()).toList());
        return of(
                new TableSubject(
                        results.stream().map(result -> Grid.of(result.table())).toList(), run),
                options);
    }

    /** Sets the heading. Without this it is the name of the query, suite or measure, or names the two sides. */
    public Report titled(String title) {
        return new Report(subject, reshaped, requireNonNull(title), cited, options);
    }

    /**
     * Names a reconciliation's sides. Without this they have the names of their {@linkplain Table#named tables}, files or sources.
     *
     * @throws TieoutException with {@code INVALID_ARGUMENT} unless the report is on a reconciliation, or if a name is blank or
     *     both are the same
     */
    public Report sidesNamed(String source1, String source2) {
        Require.that(
                !source1.isBlank() && !source2.isBlank() && !source1.equals(source2),
                "The sides need two different names.");
        return new Report(
                reconciliation("sidesNamed").withSides(List.of(source1, source2)), reshaped, title, cited, options);
    }

    /**
     * Adds files, and what was noticed in reading them, to the evidence. A report on tables or a reconciliation has its own
     * already; one on a suite or an answer does not know which files its source holds.
     */
    public Report citing(List<FileDigest> files, List<String> notices) {
        return new Report(subject, reshaped, title, cited.plus(new FilesRead(files, notices)), options);
    }

    /** Uses this deadline, these threads and this progress listener for what follows. */
    public Report using(RunOptions options) {
        return new Report(subject, reshaped, title, cited, requireNonNull(options));
    }

    /**
     * Makes a reconciliation's totals bridge add up this column of both sources.
     *
     * @throws TieoutException with {@code INVALID_ARGUMENT} unless the report is on a reconciliation,
     *     {@code UNKNOWN_COLUMN}, or {@code TYPE_MISMATCH} unless the column holds finite numbers
     */
    public Report totalling(String amount) {
        return totalling(amount, amount);
    }

    /**
     * Makes a reconciliation's totals bridge add up source1's and source2's column.
     *
     * @throws TieoutException with {@code INVALID_ARGUMENT} unless the report is on a reconciliation,
     *     {@code UNKNOWN_COLUMN}, or {@code TYPE_MISMATCH} unless the column holds finite numbers
     */
    public Report totalling(String source1Amount, String source2Amount) {
        return new Report(
                reconciliation("totalling").totalling(source1Amount, source2Amount), reshaped, title, cited, options);
    }

    /**
     * Splits a reconciliation's totals bridge by a column of both sources, such as the currency.
     *
     * @throws TieoutException with {@code INVALID_ARGUMENT} unless the report is on a reconciliation, or
     *     {@code UNKNOWN_COLUMN}
     */
    public Report totalsBy(String column) {
        return totalsBy(column, column);
    }

    /**
     * Splits a reconciliation's totals bridge by source1's and source2's column.
     *
     * @throws TieoutException with {@code INVALID_ARGUMENT} unless the report is on a reconciliation, or
     *     {@code UNKNOWN_COLUMN}
     */
    public Report totalsBy(String source1Column, String source2Column) {
        return new Report(
                reconciliation("totalsBy").totalsBy(source1Column, source2Column), reshaped, title, cited, options);
    }

    /**
     * Adds the columns of {@link Reconciliation#annotations()}, such as REASON, to filter, group or write as CSV.
     *
     * @throws TieoutException with {@code INVALID_ARGUMENT} unless the report is on a reconciliation and not grouped
     */
    public Report annotated() {
        ReconciliationSubject reconciliation = reconciliation("annotated");
        return reshape(List.of(), reconciliation::annotated);
    }

    /**
     * Keeps the rows for which the criterion holds. A field of source1 or source2 holds for that source's rows only.
     *
     * @throws TieoutException with {@code UNKNOWN_COLUMN}, or {@code TYPE_MISMATCH} if an operator or a value does not
     *     fit its column
     */
    public Report filter(Criterion criterion) {
        return new Report(
                subject,
                guard(() -> subject.filtered(heldGrids(), criterion, Job.start(options))),
                title,
                cited,
                options);
    }

    /**
     * Sorts ascending by these columns. Equal rows keep their order.
     *
     * @throws TieoutException with {@code UNKNOWN_COLUMN}, or {@code INVALID_ARGUMENT} if no column is given
     */
    public Report sortBy(String... columns) {
        return sortBy(Arrays.stream(columns).map(Sort::ascending).toArray(Sort[]::new));
    }

    /**
     * Sorts by these columns. Equal rows keep their order.
     *
     * @throws TieoutException with {@code UNKNOWN_COLUMN}, or {@code INVALID_ARGUMENT} if no column is given
     */
    public Report sortBy(Sort... sorts) {
        Require.that(sorts.length > 0, "Name a column to sort by.");
        return reshape(
                Arrays.stream(sorts).map(Sort::column).toList(), (grid, job) -> grid.sorted(List.of(sorts), job));
    }

    /**
     * Keeps one page. Pages count from 1, and one past the end has no rows.
     *
     * @throws TieoutException with {@code INVALID_ARGUMENT} if either number is below 1
     */
    public Report page(int number, int rowsPerPage) {
        Require.that(number >= 1 && rowsPerPage >= 1, "Pages count from 1, and hold one row at least.");
        return reshape(List.of(), (grid, job) -> grid.page(number, rowsPerPage, job));
    }

    /** Starts a grouping or a pivot with these row fields. NULL is a group, and no fields make one group. */
    public Groups groupBy(String... columns) {
        return new Groups(this, List.of(columns), List.of());
    }

    /**
     * Returns the rows. A side-by-side report has two tables: see {@link #sides()}.
     *
     * @throws TieoutException with {@code INVALID_ARGUMENT} for a side-by-side report
     */
    public Table table() {
        return onlyGrid().table();
    }

    /**
     * Returns one row with the figures over all groups, unless the report is not grouped or was filtered since.
     *
     * @throws TieoutException with {@code INVALID_ARGUMENT} for a side-by-side report
     */
    public Optional<Table> totals() {
        return Optional.ofNullable(onlyGrid().totals());
    }

    /** Returns a report for each table of a side-by-side report, and otherwise just this one. */
    public List<Report> sides() {
        return subject instanceof TableSubject tables && tables.grids().size() > 1
                ? grids().stream()
                        .map(grid ->
                                new Report(new TableSubject(List.of(grid), tables.run()), null, title, cited, options))
                        .toList()
                : List.of(this);
    }

    /**
     * Writes the format that the file's extension names. The file appears whole or not at all.
     *
     * @throws TieoutException with {@code INVALID_ARGUMENT} for an unknown extension, or for CSV of two tables;
     *     {@code LIMIT_EXCEEDED} past the limit of the format; or {@code FILE_ERROR}
     */
    public void write(Path file) {
        ReportFormat format = ReportFormat.of(file);
        if (format == ReportFormat.CSV || format == ReportFormat.TSV) {
            TableFile.write(table(), file, options);
        } else {
            AtomicFile.write(file, out -> write(out, format));
        }
    }

    /** As {@link #write(Path)}, under these options in place of the report's. */
    public void write(Path file, RunOptions runOptions) {
        using(runOptions).write(file);
    }

    /** As {@link #write(OutputStream, ReportFormat)}, under these options in place of the report's. */
    public void write(OutputStream out, ReportFormat format, RunOptions runOptions) {
        using(runOptions).write(out, format);
    }

    /**
     * Writes to a stream, which is flushed and left open. A format's limit is refused before the first byte.
     *
     * @throws TieoutException with {@code INVALID_ARGUMENT} for CSV of two tables or XML of other than checks or an answer, {@code LIMIT_EXCEEDED} past the
     *     limit of the format, or {@code FILE_ERROR} if the stream fails
     */
    public void write(OutputStream out, ReportFormat format) {
        Job job = Job.start(options);
        guard(() -> {
            AtomicFile.toStream(out, stream -> write(stream, format, job));
            return out;
        });
    }

    private void write(OutputStream out, ReportFormat format, Job job) throws IOException {
        String heading = title != null ? title : subject.title();
        Supplier<Document> document =
                () -> subject.filesRead().plus(cited).citedIn(subject.document(heading, reshaped, format, job));
        switch (format) {
            case CSV -> TableFile.writeCsv(table(), out, options);
            case TSV -> TableFile.writeTsv(table(), out, options);
            case JSON -> JsonReport.write(document.get(), out, job);
            case XLSX -> WorkbookReport.write(document.get(), out, job);
            case HTML -> PageReport.write(document.get(), out, job);
            case XML -> JUnitReport.write(heading, subject.testCases(), out);
        }
    }

    Report reshape(List<String> columns, Reshaping step) {
        return new Report(
                subject,
                guard(() -> step.applyToEach(heldGrids(), columns, Job.start(options))),
                title,
                cited,
                options);
    }

    private <T> T guard(Supplier<T> job) {
        return Heap.guard(
                options,
                () -> subject instanceof ReconciliationSubject rows
                        ? rows.state().guard(job)
                        : job.get());
    }

    private List<Grid> heldGrids() {
        List<Grid> grids = grids();
        grids.forEach(Grid::hold);
        return grids;
    }

    private List<Grid> grids() {
        return reshaped != null ? reshaped : subject.grids();
    }

    private Grid onlyGrid() {
        List<Grid> grids = grids();
        Require.that(
                grids.size() == 1,
                "A side-by-side report has two tables. Take one from sides(), or write JSON, XLSX or HTML.");
        return grids.get(0);
    }

    private ReconciliationSubject reconciliation(String method) {
        if (subject instanceof ReconciliationSubject reconciliation) {
            return reconciliation;
        }
        throw Require.invalid(method + "() is for a report on a reconciliation.");
    }

    /** Returns the first rows, and any totals. */
    @Override
    public String toString() {
        return reshaped == null ? subject.text() : Grid.text(reshaped);
    }
}
