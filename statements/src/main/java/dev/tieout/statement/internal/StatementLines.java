package dev.tieout.statement.internal;

import dev.tieout.file.FileInput;
import dev.tieout.table.internal.job.Heap;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.Reader;
import org.apache.commons.io.input.ProxyReader;

/** The lines of a statement in a text format, with their numbers. */
final class StatementLines {
    /** Takes a line, without its line break. */
    interface Sink {
        void line(int number, String text);
    }

    private static final int CHUNK = 1 << 16;
    private static final int BYTES_PER_CHARACTER = 8;

    private StatementLines() {}

    static void read(FileInput file, Sink sink) throws IOException {
        // A line may be as long as the file, so what has been read of it counts against the memory limit.
        long[] unfinished = {0};
        try (Reader text = file.openText()) {
            BufferedReader lines = new BufferedReader(
                    new ProxyReader(text) {
                        @Override
                        protected void afterRead(int count) {
                            file.checkpoint();
                            unfinished[0] += count;
                            Heap.require(BYTES_PER_CHARACTER * unfinished[0]);
                        }
                    },
                    CHUNK);
            int number = 0;
            for (String line = lines.readLine(); line != null; line = lines.readLine()) {
                unfinished[0] = 0;
                sink.line(++number, line);
            }
        }
    }
}
