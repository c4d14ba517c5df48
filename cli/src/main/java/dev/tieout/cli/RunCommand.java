package dev.tieout.cli;

import dev.tieout.embedded.EmbeddedSource;
import dev.tieout.query.Layout;
import dev.tieout.query.QuerySpec;
import dev.tieout.reconcile.Reconciliation;
import dev.tieout.source.Dialect;
import dev.tieout.table.RunOptions;
import dev.tieout.table.internal.Require;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
        description = "Runs a query or a cross-check, over files or on a database.",
        footer =
                "%nExample:%n  tieout run vat.sql --table LEDGER=ledger.csv --table VAT_RETURN=return.csv --param From:date=2026-01-01")
final class RunCommand implements Callable<Integer> {
    private final Console console;

    @Parameters(paramLabel = "QUERY.sql", description = "One query, or two and #[MATCH].")
    private Path file = Path.of("");

    @Mixin
    private ParameterFlags parameters = new ParameterFlags();

    @Mixin
    private SourceFlags sources = new SourceFlags();

    @Mixin
    private RuleFlags rules = new RuleFlags();

    @Mixin
    private OutputFlags output = new OutputFlags();

    RunCommand(Console console) {
        this.console = console;
    }

    @Override
    public Integer call() {
        QuerySpec query = parameters.bind(QuerySpec.parse(TextFiles.read(file)));
        // A mistake in the query shows before any file is loaded.
        Layout layout = query.guard(Dialect.SNOWFLAKE, Dialect.SNOWFLAKE).layout();
        Require.that(
                rules.read().isEmpty() || layout == Layout.CROSS_CHECK,
                "--rules needs a cross-check, and this query has no #[MATCH].");
        RunOptions options = output.runOptions(console);
        try (EmbeddedSource source = sources.open(options)) {
            return layout == Layout.CROSS_CHECK
                    ? output.show(
                            rules.apply(Reconciliation.run(query, source, source, options), source, console), console)
                    : output.show(query.run(source, options), console);
        }
    }
}
