package dev.tieout.jdbc;

import dev.tieout.table.internal.spec.Require;
import java.time.ZoneId;
import java.time.ZoneOffset;

/** Names a zone so that every database reads it as Java does. */
final class Zones {
    private static final int HOUR = 3600;

    private Zones() {}

    /** PostgreSQL reads "+02:00" as two hours west, and Snowflake takes only the names of the tz database. */
    static String databaseName(ZoneId zone) {
        if (!(zone.normalized() instanceof ZoneOffset offset)) {
            return zone.getId();
        }
        int seconds = offset.getTotalSeconds();
        // These names have POSIX's sign.
        String name = seconds == 0 ? "UTC" : "Etc/GMT" + (seconds > 0 ? "-" : "+") + Math.abs(seconds / HOUR);
        Require.that(
                seconds % HOUR == 0 && ZoneId.getAvailableZoneIds().contains(name),
                "A database has no zone with the fixed offset " + offset + ". Name a region, such as Asia/Kolkata.");
        return name;
    }
}
