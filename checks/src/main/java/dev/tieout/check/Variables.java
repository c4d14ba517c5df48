package dev.tieout.check;

import dev.tieout.table.TieoutException;
import dev.tieout.table.TieoutException.Code;
import dev.tieout.table.internal.column.Values;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;

/**
 * The values of <code>{{ name }}</code> in expressions and filters. They travel as binds, never as SQL text.
 *
 * @param values each a String, BigDecimal, Double, Boolean, LocalDate, LocalDateTime or Instant, sorted by name
 */
public record Variables(Map<String, Object> values) {
    /** Turns other numbers and times into those classes. Refuses null, which would make a filter drop every row. */
    public Variables {
        Map<String, Object> sorted = new TreeMap<>();
        values.forEach((name, value) -> {
            String label = "The variable {{ " + name + " }}";
            Object normal = Values.bindable(label, value);
            if (normal == null) {
                throw new TieoutException(Code.INVALID_PARAMETER, label + " cannot be null. Write IS NULL in the SQL.");
            }
            sorted.put(name, normal);
        });
        values = Collections.unmodifiableMap(sorted);
    }

    /** Returns no variables. */
    public static Variables none() {
        return new Variables(Map.of());
    }

    Variables with(String name, Object value) {
        return overriddenBy(new Variables(Collections.singletonMap(name, value)));
    }

    Variables overriddenBy(Variables others) {
        Map<String, Object> all = new HashMap<>(values);
        all.putAll(others.values);
        return new Variables(all);
    }

    /** Returns the names, with no value. */
    @Override
    public String toString() {
        return values.keySet().toString();
    }
}
