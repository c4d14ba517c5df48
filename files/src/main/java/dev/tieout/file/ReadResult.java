package dev.tieout.file;

import dev.tieout.table.Table;
import java.util.List;

/**
 * A file's table, and what reading it skipped, renamed or reinterpreted.
 *
 * @param table the rows
 * @param notices sentences to show to the user, each starting with the file's name; none for a clean file
 */
public record ReadResult(Table table, List<String> notices) {
    /** Copies the notices. */
    public ReadResult {
        notices = List.copyOf(notices);
    }

    /** Logs each notice as a warning of the {@link System.Logger} {@code dev.tieout.file}, and returns the table. */
    public Table logNotices() {
        for (String notice : notices) {
            // Unlike SLF4J, the platform's logger is not silent when the host has set up no logging.
            System.getLogger("dev.tieout.file").log(System.Logger.Level.WARNING, notice);
        }
        return table;
    }

    @Override
    public String toString() {
        return notices.isEmpty() ? table.toString() : String.join("\n", notices) + "\n" + table;
    }
}
