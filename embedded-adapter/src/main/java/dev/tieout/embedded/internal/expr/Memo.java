package dev.tieout.embedded.internal.expr;

import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Remembers what was compiled from the last pattern or format, which is nearly always the next one too. Thread-safe. */
public final class Memo<T> {
    private final Function<String, T> compile;
    private volatile Map.@Nullable Entry<String, T> last;

    public Memo(Function<String, T> compile) {
        this.compile = compile;
    }

    public T get(String source) {
        Map.Entry<String, T> entry = last;
        if (entry == null || !entry.getKey().equals(source)) {
            entry = Map.entry(source, compile.apply(source));
            last = entry;
        }
        return entry.getValue();
    }
}
