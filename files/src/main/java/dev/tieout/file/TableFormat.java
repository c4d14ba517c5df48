package dev.tieout.file;

import java.io.IOException;

/**
 * A kind of file that holds a table. To add one, implement this interface in a public class, and name the class in
 * {@code META-INF/services/dev.tieout.file.TableFormat}. {@link TableFile}, the embedded engine and the command then
 * read such files. Added formats are asked before XLSX and CSV. One instance may serve several threads.
 */
public interface TableFormat {
    /** Tells from {@link FileInput#start()} or {@link FileInput#kind()} whether the file is of this format. */
    boolean recognises(FileInput file);

    /** Reads a file that it recognises. It reports what it skips with {@link FileInput#notice}. */
    FileContent read(FileInput file) throws IOException;
}
