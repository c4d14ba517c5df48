package dev.tieout.embedded.internal;

import dev.tieout.table.TieoutException;
import dev.tieout.table.TieoutException.Code;
import dev.tieout.table.internal.text.Wording;
import java.sql.SQLException;
import java.util.Map;

/** The bytes that one DuckDB may take outside the Java heap, and on disk. */
public record Allowance(long memory, long disk) {
    public static final Allowance DEFAULT = new Allowance(1L << 30, 8L << 30);

    /** With less for each thread, DuckDB fails where it could have spilled. */
    private static final long MEMORY_PER_THREAD = 128 << 20;

    Map<String, String> settings() {
        long threads = Math.max(1, Math.min(Runtime.getRuntime().availableProcessors(), memory / MEMORY_PER_THREAD));
        return Map.of("memory_limit", memory + "B", "threads", Long.toString(threads));
    }

    /** Throws the refusal that names the option, if DuckDB failed for want of memory or disk. */
    void refuseIfExceeded(SQLException failure) {
        String message = String.valueOf(failure.getMessage());
        if (message.lines().limit(2).anyMatch(line -> line.matches("(Error: )?Out of Memory Error.*"))) {
            String need = message.contains("max_temp_directory_size")
                    ? Wording.bytes(disk) + " of temporary files. Raise EmbeddedSource.Builder.diskLimit"
                    : Wording.bytes(memory) + " of memory outside the heap. Raise EmbeddedSource.Builder.memoryLimit";
            throw new TieoutException(
                    Code.LIMIT_EXCEEDED,
                    "The embedded engine needs more than its " + need + ", or run the query in the warehouse.");
        }
    }
}
