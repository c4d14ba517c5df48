package dev.tieout.benchmarks;

import static java.util.Objects.requireNonNullElse;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The command, as a whole process, beside datacompy. */
final class CommandSuite {
    private static final Pattern MATCHED = Pattern.compile("Matched +(\\d+)");

    static final String CONDITIONS = "\"InvoiceNumber\" = \"InvoiceNumber\", \"GrossAmount\" = \"GrossAmount\"";

    private CommandSuite() {}

    static void run() throws Exception {
        Path folder = Invoices.files(1_000_000, 10_000);
        String left = folder.resolve("left.csv").toString();
        String right = folder.resolve("right.csv").toString();
        String columns = "SELECT \"InvoiceNumber\", \"GrossAmount\" FROM ";
        Path query = Files.writeString(
                folder.resolve("cross-check.sql"), columns + "A; " + columns + "B; #[MATCH] " + CONDITIONS + ";");
        Timing match = match(folder);
        Timing run = tieout("run", query.toString(), "--table", "A=" + left, "--table", "B=" + right)
                .agreeing(match, 0);
        Optional<List<String>> python = Processes.python("datacompy", folder.toString());
        Timing peer = python.isEmpty()
                ? null
                : Timing.of(() -> Long.parseLong(Processes.output(python.get())))
                        .agreeing(match, 0);

        Results.header("Whole process, 1M rows a side", "Tieout", "datacompy on Polars", "Speed");
        Results.row(
                "`./tieout match`",
                match,
                requireNonNullElse(peer, "not run"),
                peer == null ? "" : Results.atLeast(peer.over(match), 2));
        Results.row(
                "`./tieout run`",
                run,
                requireNonNullElse(peer, "not run"),
                peer == null ? "" : Results.atLeast(peer.over(run), 1));
    }

    /** Matches the folder's left.csv and right.csv on invoice number and amount. */
    static Timing match(Path folder) throws Exception {
        return tieout(
                "match",
                folder.resolve("left.csv").toString(),
                folder.resolve("right.csv").toString(),
                "--on",
                CONDITIONS);
    }

    private static Timing tieout(String... arguments) throws Exception {
        List<String> command = Stream.concat(
                        Stream.of(Benchmarks.root().resolve("tieout").toString()), Stream.of(arguments))
                .toList();
        return Timing.of(() -> Long.parseLong(MATCHED.matcher(Processes.output(command))
                .results()
                .findFirst()
                .orElseThrow()
                .group(1)));
    }
}
