package dev.tieout.file;

import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.tieout.table.Table;
import dev.tieout.table.TieoutException;
import dev.tieout.table.internal.column.ColumnTable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.io.TempDir;

abstract class FileFixture {
    static final ReadOptions DEFAULTS = ReadOptions.defaults();

    @TempDir
    Path folder;

    Path file(byte[] content) {
        try {
            return Files.write(folder.resolve("in.csv"), content);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    Path file(String content) {
        return file(content.getBytes(StandardCharsets.UTF_8));
    }

    ReadResult load(String content) {
        return load(content, DEFAULTS);
    }

    ReadResult load(String content, ReadOptions options) {
        return TableFile.load(file(content), options);
    }

    TieoutException refusal(String content, ReadOptions options) {
        return catchThrowableOfType(TieoutException.class, () -> load(content, options));
    }

    /** Returns a column as "NUMBER 1.50 null". */
    static String shown(Table table, String column) {
        return table.columnType(column) + " "
                + IntStream.range(0, table.rowCount())
                        .mapToObj(ColumnTable.of(table).column(column)::text)
                        .map(String::valueOf)
                        .collect(Collectors.joining(" "));
    }
}
