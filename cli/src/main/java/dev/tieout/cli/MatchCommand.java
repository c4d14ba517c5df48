package dev.tieout.cli;

import dev.tieout.file.ReadResult;
import dev.tieout.file.TableFile;
import dev.tieout.match.ColumnPair;
import dev.tieout.match.ColumnRoles;
import dev.tieout.match.MatchSpec;
import dev.tieout.query.MatchConditions;
import dev.tieout.reconcile.Reconciliation;
import dev.tieout.store.Definitions;
import dev.tieout.table.RunOptions;
import dev.tieout.table.internal.spec.Require;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = "Reconciles two CSV, TSV or XLSX files.",
        footer =
                "%nExample:%n  tieout match ledger.csv bank.xlsx --on '\"Invoice\" = \"Ref\", Amount = Amount WITHIN 0.05 ABSOLUTE'")
final class MatchCommand implements Callable<Integer> {
    private final Console console;

    @Parameters(arity = "2", paramLabel = "FILE", description = "source1 and source2.")
    private List<Path> files = new ArrayList<>();

    @Option(
            names = "--on",
            paramLabel = "CONDITIONS",
            description = {
                "Conditions with commas between them. Each is COLUMN = COLUMN, then optionally WITHIN n PERCENT, WITHIN n ABSOLUTE, WITHIN n DAYS or IGNORING (CASE, SPACES, PUNCTUATION, LEADING_ZEROS).",
                "A further --on is a further pass over the rows that are still Open."
            })
    private List<String> passes = new ArrayList<>();

    @Option(
            names = "--spec",
            paramLabel = "FILE",
            description = "Passes as JSON or YAML, instead of --on. They can also be unique, sums and subsets.")
    private @Nullable Path specFile;

    @Option(
            names = "--amount",
            paramLabel = "COLUMN",
            split = "=",
            description = "The amount, where the conditions do not show it. GROSS=TOTAL names it in each file.")
    private List<String> amount = new ArrayList<>();

    @Option(names = "--currency", paramLabel = "COLUMN", split = "=", description = "The currency, likewise.")
    private List<String> currency = new ArrayList<>();

    @Option(names = "--date", paramLabel = "COLUMN", split = "=", description = "A row's own date, likewise.")
    private List<String> date = new ArrayList<>();

    @Mixin
    private RuleFlags rules = new RuleFlags();

    @Mixin
    private OutputFlags output = new OutputFlags();

    @ArgGroup(validate = false, heading = FileFlags.HEADING)
    private FileFlags reading = new FileFlags();

    MatchCommand(Console console) {
        this.console = console;
    }

    @Override
    public Integer call() {
        Require.that(passes.isEmpty() != (specFile == null), "Say what makes a match, with either --on or --spec.");
        MatchSpec spec = specFile != null
                ? TextFiles.define(specFile, Definitions::spec)
                : passes.stream()
                        .map(MatchConditions::parse)
                        .reduce(MatchSpec::then)
                        .orElseThrow();
        spec = spec.withRoles(new ColumnRoles(role(amount), role(currency), role(date)).or(spec.roles()));
        rules.read();
        RunOptions options = output.start(
                Stream.of(files.stream(), Stream.ofNullable(specFile), rules.files())
                        .flatMap(Function.identity()),
                console);
        List<ReadResult> read = TableFile.loadAll(files, reading.forFiles(2), options);
        read.forEach(file -> file.notices().forEach(notice -> console.note("Note: " + notice)));
        return output.show(
                rules.apply(Reconciliation.of(read.get(0).table(), read.get(1).table(), spec, options), null, console),
                console);
    }

    private static Optional<ColumnPair> role(List<String> names) {
        Require.that(
                names.size() <= 2,
                "--amount, --currency and --date each take one column, or one of each file as FIRST=SECOND.");
        return names.isEmpty()
                ? Optional.empty()
                : Optional.of(new ColumnPair(
                        names.get(0).strip(), names.get(names.size() - 1).strip()));
    }
}
