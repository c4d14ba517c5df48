package dev.tieout.cli;

import dev.tieout.source.Source;
import java.util.List;

/** The sources of one run, and what must be closed after it. Both are the same unless two databases were named. */
record Sources(Source first, Source second, List<AutoCloseable> resources) implements AutoCloseable {
    @Override
    public void close() {
        close(resources);
    }

    static void close(List<? extends AutoCloseable> resources) {
        for (AutoCloseable resource : resources) {
            try {
                resource.close();
            } catch (Exception expected) {
                // Nothing was written, and the process is about to end.
            }
        }
    }
}
