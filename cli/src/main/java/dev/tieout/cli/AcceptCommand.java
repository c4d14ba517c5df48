package dev.tieout.cli;

import dev.tieout.store.Observations;
import dev.tieout.store.Store;
import dev.tieout.table.internal.spec.Require;
import dev.tieout.table.internal.text.Names;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = "Accepts a check's last value as its new level. With no series, lists those that are waiting.",
        footer = "%nExample:%n  tieout accept --history history.db \"Sales [region = 'EU']\"")
final class AcceptCommand implements Callable<Integer> {
    private final Console console;

    @Parameters(paramLabel = "SERIES", description = "A check's name, followed by any variables that part its series.")
    private List<String> series = new ArrayList<>();

    @Option(names = "--history", required = true, paramLabel = "FILE.db", description = "The store that check wrote.")
    private Path history = Path.of("");

    @Option(names = "--last", paramLabel = "N", description = "Accept the last N values, for a check of the mean.")
    private int count = 1;

    AcceptCommand(Console console) {
        this.console = console;
    }

    @Override
    public Integer call() {
        Require.that(Files.isRegularFile(history), "There is no history at " + history + ".");
        try (Store store = Store.open(history)) {
            Observations observations = store.observations();
            List<String> known = observations.list();
            for (String name : series) {
                Require.that(
                        known.contains(name),
                        "The history has no series " + Names.quote(name) + "." + Names.didYouMean(known, name));
            }
            if (series.isEmpty()) {
                known.forEach(name -> observations.latest(name, 1).stream()
                        .filter(last -> !last.isBaseline())
                        .forEach(last -> console.print(name + ": " + last)));
            }
            series.forEach(name ->
                    observations.acceptLatest(name, count).forEach(accepted -> console.print(name + ": " + accepted)));
        }
        return Tieout.RAN;
    }
}
