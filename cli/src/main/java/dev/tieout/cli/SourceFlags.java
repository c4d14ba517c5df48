package dev.tieout.cli;

import dev.tieout.embedded.EmbeddedSource;
import dev.tieout.file.ReadOptions;
import dev.tieout.table.RunOptions;
import dev.tieout.table.internal.Require;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Option;

/** The flags that say where SQL runs. */
final class SourceFlags {
    @Option(
            names = "--table",
            paramLabel = "NAME=FILE",
            description = "A CSV, TSV, XLSX or Parquet file, as a table of the embedded engine.")
    private List<String> tables = new ArrayList<>();

    @ArgGroup(validate = false, heading = FileFlags.HEADING)
    private FileFlags reading = new FileFlags();

    EmbeddedSource open(RunOptions options) {
        EmbeddedSource.Builder builder = EmbeddedSource.builder();
        List<ReadOptions> readOptions = reading.forFiles(tables.size());
        for (int i = 0; i < tables.size(); i++) {
            String[] nameAndFile = tables.get(i).split("=", 2);
            Require.that(nameAndFile.length == 2, "--table takes NAME=FILE, not '" + tables.get(i) + "'.");
            builder.table(nameAndFile[0], Path.of(nameAndFile[1]), readOptions.get(i));
        }
        return builder.build(options);
    }
}
