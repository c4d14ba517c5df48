package dev.tieout.cli;

import dev.tieout.file.TableFile;
import dev.tieout.reconcile.Reconciliation;
import dev.tieout.reconcile.internal.Summary;
import dev.tieout.table.RunOptions;
import dev.tieout.table.Table;
import dev.tieout.table.internal.Require;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags that say what becomes of a result. */
final class OutputFlags {
    enum Format {
        TEXT,
        CSV
    }

    @Option(
            names = "--format",
            paramLabel = "FORMAT",
            description = "text (the default) prints a summary. csv prints the whole table and nothing else.")
    private Format format = Format.TEXT;

    @Option(names = "--fail-on-open", description = "Exit with 1 if any row is Open, or there are no rows.")
    private boolean failOnOpen;

    @Option(
            names = "--timeout",
            paramLabel = "SECONDS",
            description = "How long each step may take. The default is an hour.")
    private @Nullable Long timeout;

    RunOptions runOptions(Console console) {
        RunOptions options = RunOptions.defaults().withProgress(console.progress());
        return timeout == null ? options : options.withTimeout(Duration.ofSeconds(timeout));
    }

    int show(Reconciliation result, Console console) {
        if (format == Format.CSV) {
            TableFile.writeCsv(result.rows(), console.out());
        } else {
            console.print(result);
        }
        Optional<String> failure = failOnOpen ? Summary.failure(result.overview()) : Optional.empty();
        failure.ifPresent(console::note);
        return failure.isPresent() ? Tieout.FAILED : Tieout.RAN;
    }

    int show(Table table, Console console) {
        Require.that(!failOnOpen, "--fail-on-open needs a cross-check, and this query has no #[MATCH].");
        if (format == Format.CSV) {
            TableFile.writeCsv(table, console.out());
        } else {
            console.print(table);
        }
        return Tieout.RAN;
    }
}
