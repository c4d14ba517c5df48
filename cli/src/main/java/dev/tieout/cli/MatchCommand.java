package dev.tieout.cli;

import dev.tieout.match.MatchSpec;
import dev.tieout.reconcile.Reconciliation;
import dev.tieout.table.RunOptions;
import dev.tieout.table.Table;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.Function;
import java.util.stream.Stream;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
        description = "Reconciles two files: CSV, TSV, XLSX, JSON Lines or bank statements.",
        footer =
                "%nExample:%n  tieout match ledger.csv bank.xlsx --on '\"Invoice\" = \"Ref\", Amount = Amount WITHIN 0.05 ABSOLUTE'")
final class MatchCommand implements Callable<Integer> {
    private final Console console;

    @Parameters(arity = "2", paramLabel = "FILE", description = "source1 and source2.")
    private List<Path> files = new ArrayList<>();

    @Mixin
    private SpecFlags matching = new SpecFlags();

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
        MatchSpec spec = matching.read();
        rules.read();
        RunOptions options = output.start(
                Stream.of(files.stream(), matching.files(), rules.files()).flatMap(Function.identity()), console);
        List<Table> read = reading.read(files, output.writesReport(), options, console);
        return output.show(
                rules.apply(Reconciliation.of(read.get(0), read.get(1), spec, options), null, console), console);
    }
}
