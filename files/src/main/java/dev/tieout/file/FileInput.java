package dev.tieout.file;

import dev.tieout.table.TieoutException;
import dev.tieout.table.TieoutException.Code;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;

/** A file or an upload that is being read, as a {@link TableFormat} sees it. Only Tieout implements this interface. */
public interface FileInput {
    /** Returns the name by which messages call it. */
    String name();

    /** Returns its first 8,192 bytes as text: by its byte-order mark, or else a character for each byte. */
    String start();

    /** Returns what its first bytes say that it is. */
    FileKind kind();

    /** Returns the caller's options. */
    ReadOptions options();

    /** Opens its bytes from the start. May be called again. The caller closes the stream. */
    InputStream open() throws IOException;

    /** Opens it as text, which is decoded as a CSV file's is. The caller closes the reader. */
    Reader openText() throws IOException;

    /** Tells the user what was skipped or reinterpreted. The sentence follows the file's name and a colon. */
    void notice(String what);

    /** Returns an error to throw, whose message starts with the file's name. */
    TieoutException error(Code code, String what);

    /**
     * Lets a long read end early. Call it every few thousand rows.
     *
     * @throws TieoutException with TIMED_OUT or CANCELLED
     */
    void checkpoint();
}
