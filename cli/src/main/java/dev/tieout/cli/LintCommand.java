package dev.tieout.cli;

import dev.tieout.jdbc.JdbcAdapter;
import dev.tieout.query.Diagnostic;
import dev.tieout.query.QuerySpec;
import dev.tieout.source.Dialect;
import dev.tieout.table.internal.spec.Require;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "Prints each finding in SQL files as file:line:column: severity: message.")
final class LintCommand implements Callable<Integer> {
    private final Console console;

    @Parameters(arity = "1..*", paramLabel = "QUERY.sql", description = "The files.")
    private List<Path> files = new ArrayList<>();

    @Option(names = "--dialect", paramLabel = "NAME", description = "snowflake (the default) or postgresql.")
    private String dialectName = Dialect.SNOWFLAKE.name();

    LintCommand(Console console) {
        this.console = console;
    }

    @Override
    public Integer call() {
        Dialect dialect = dialect();
        boolean hasError = false;
        for (Path file : files) {
            for (Diagnostic finding : QuerySpec.parse(TextFiles.read(file)).diagnostics(dialect, dialect)) {
                // A SQL file has no place to declare a type: the run gives it.
                if (finding.code() != Diagnostic.Code.UNTYPED_PARAMETER) {
                    console.print(file + ":" + finding);
                    hasError |= finding.severity() == Diagnostic.Severity.ERROR;
                }
            }
        }
        return hasError ? Tieout.FAILED : Tieout.RAN;
    }

    private Dialect dialect() {
        List<Dialect> known =
                JdbcAdapter.installed().stream().map(JdbcAdapter::dialect).toList();
        return known.stream()
                .filter(dialect -> dialect.name().equalsIgnoreCase(dialectName))
                .findFirst()
                .orElseThrow(() -> Require.invalid("--dialect takes one of "
                        + known.toString().toLowerCase(Locale.ROOT) + ", not '" + dialectName + "'."));
    }
}
