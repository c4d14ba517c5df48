package dev.tieout.check;

import dev.tieout.embedded.EmbeddedSource;
import dev.tieout.source.Source;
import dev.tieout.table.Table;
import java.time.ZoneId;
import java.util.Map;

/** A kind of source that tables can be put into. The module database-tests runs these tests again on the other kinds. */
public interface Fixtures {
    /** A source with its tables, and what removes them. */
    record Loaded(Source source, Runnable unload) {}

    Loaded load(Map<String, Table> tables, ZoneId zone) throws Exception;

    /** Returns the class that the property tieout.fixtures names, or the embedded engine. */
    static Fixtures inUse() throws ReflectiveOperationException {
        String named = System.getProperty("tieout.fixtures");
        if (named != null) {
            return Class.forName(named)
                    .asSubclass(Fixtures.class)
                    .getConstructor()
                    .newInstance();
        }
        return (tables, zone) -> {
            EmbeddedSource engine = embedded(tables, zone);
            return new Loaded(engine, engine::close);
        };
    }

    static EmbeddedSource embedded(Map<String, Table> tables, ZoneId zone) {
        EmbeddedSource.Builder builder = EmbeddedSource.builder().zone(zone);
        tables.forEach(builder::table);
        return builder.build();
    }
}
