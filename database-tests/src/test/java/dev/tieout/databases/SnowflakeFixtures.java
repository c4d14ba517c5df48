package dev.tieout.databases;

import dev.tieout.check.Fixtures;
import dev.tieout.snowflake.SnowflakeSource;
import dev.tieout.table.Table;
import java.io.IOException;
import java.time.ZoneId;
import java.util.Map;

/** Tables behind the stand-in, read through Snowflake's driver. */
public final class SnowflakeFixtures implements Fixtures {
    @Override
    public Loaded load(Map<String, Table> tables, ZoneId zone) throws IOException {
        Engine engine = Engine.standIn(Fixtures.embedded(tables, zone));
        return new Loaded(SnowflakeSource.of(engine.pool()).withZone(zone), engine::close);
    }
}
