package dev.tieout.source.internal;

import dev.tieout.source.Dialect;
import java.util.Locale;
import java.util.regex.Pattern;

/** The built-in functions that change something, reach outside the database, or run SQL held in a string. */
final class Effects {
    private static final Pattern SNOWFLAKE = Pattern.compile("SYSTEM\\$.*|NEXTVAL|GETNEXTVAL|TO_QUERY", Pattern.DOTALL);
    private static final Pattern POSTGRESQL = Pattern.compile("""
            NEXTVAL | SETVAL | SET_CONFIG | SETSEED | DBLINK.* | LOREAD | LOWRITE
            | LO_(CREATE?|IMPORT|EXPORT|UNLINK|OPEN|CLOSE|PUT|GET|FROM_BYTEA|(LSEEK|TELL|TRUNCATE)(64)?)
            | (QUERY|CURSOR)_TO_XML.* | TS_STAT | TS_REWRITE | CROSSTAB\\d? | CONNECTBY | XPATH_TABLE
            | BRIN_(DE)?SUMMARIZE_.* | GIN_CLEAN_PENDING_LIST | TXID_CURRENT | POSTGRES_FDW_DISCONNECT.*
            | PG_( (TERMINATE|CANCEL)_BACKEND | (TRY_)?ADVISORY_.* | NOTIFY | RELOAD_CONF | ROTATE_LOGFILE.* | PROMOTE
                 | READ_(BINARY_)?FILE.* | STAT_FILE | LS_.* | FILE_.* | LOGDIR_LS | LOG_.* | SWITCH_WAL | WAL_REPLAY_.*
                 | (CREATE|DROP|COPY|SYNC|IMPORT|EXPORT|RESTORE|CLEAR)_.* | BACKUP_.* | (START|STOP)_BACKUP | NEXTOID
                 | STAT_.*RESET.* | REPLICATION_(ORIGIN|SLOT)_.* | LOGICAL_.* | CURRENT_XACT_ID | PREWARM
                 | TRUNCATE_VISIBILITY_MAP )
            """, Pattern.COMMENTS);

    private Effects() {}

    static boolean has(String name, Dialect dialect) {
        return (dialect == Dialect.SNOWFLAKE ? SNOWFLAKE : POSTGRESQL)
                .matcher(name.toUpperCase(Locale.ROOT))
                .matches();
    }
}
