package dev.tieout.statement;

import dev.tieout.file.ReadOptions;
import dev.tieout.file.ReadResult;
import dev.tieout.file.TableFile;
import dev.tieout.file.TableFormat;
import dev.tieout.statement.internal.StatementSplitter;
import dev.tieout.table.RunOptions;
import dev.tieout.table.TieoutException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;

/**
 * Reads camt.052, camt.053, camt.054, MT940, MT942, OFX, QFX and BAI2 files, and tells them apart by their content.
 *
 * <pre>{@code
 * for (AccountStatement statement : StatementFile.read(Path.of("january.xml"))) {
 *     System.out.println(statement.closingBalance() + " " + statement.rows().sum("Amount"));
 * }
 * }</pre>
 *
 * {@link TableFile} reads the same files as one table.
 */
public final class StatementFile {
    private StatementFile() {}

    /**
     * Returns the file's statements in its order. Notices are logged, and are in each statement's rows too.
     *
     * @throws TieoutException with FILE_ERROR if it is no bank statement, is damaged or is cut off, AMBIGUOUS_FILE if
     *     its charset must be named, or LIMIT_EXCEEDED
     */
    public static List<AccountStatement> read(Path file) {
        return read(file, ReadOptions.defaults(), RunOptions.defaults());
    }

    /** As {@link #read(Path)}, under a deadline. Of the options, only the charset applies. */
    public static List<AccountStatement> read(Path file, ReadOptions options, RunOptions run) {
        return read(format -> TableFile.loadAll(List.of(file), List.of(options.format(format)), run)
                .get(0));
    }

    /** As {@link #read(Path)}, for an upload. The name serves messages and origins, and the stream is left open. */
    public static List<AccountStatement> read(InputStream in, String name) {
        return read(in, name, ReadOptions.defaults(), RunOptions.defaults());
    }

    /** As {@link #read(InputStream, String)}, under a deadline. Of the options, only the charset applies. */
    public static List<AccountStatement> read(InputStream in, String name, ReadOptions options, RunOptions run) {
        return read(format -> TableFile.load(in, name, options.format(format), run));
    }

    private static List<AccountStatement> read(Function<TableFormat, ReadResult> reader) {
        StatementSplitter splitter = new StatementSplitter();
        return splitter.split(reader.apply(splitter).logNotices(), AccountStatement::new);
    }
}
