package dev.tieout.cli;

import dev.tieout.match.ColumnPair;
import dev.tieout.match.ColumnRoles;
import dev.tieout.match.MatchSpec;
import dev.tieout.query.MatchConditions;
import dev.tieout.store.Definitions;
import dev.tieout.table.internal.spec.Require;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags that say what makes a match. */
final class SpecFlags {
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

    Stream<Path> files() {
        return Stream.ofNullable(specFile);
    }

    boolean areGiven() {
        return specFile != null || Stream.of(passes, amount, currency, date).anyMatch(values -> !values.isEmpty());
    }

    MatchSpec read() {
        Require.that(passes.isEmpty() != (specFile == null), "Say what makes a match, with either --on or --spec.");
        MatchSpec spec = specFile != null
                ? TextFiles.define(specFile, Definitions::spec)
                : passes.stream()
                        .map(MatchConditions::parse)
                        .reduce(MatchSpec::then)
                        .orElseThrow();
        return spec.withRoles(new ColumnRoles(role(amount), role(currency), role(date)).or(spec.roles()));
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
