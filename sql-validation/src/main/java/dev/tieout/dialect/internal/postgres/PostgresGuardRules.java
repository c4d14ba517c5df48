package dev.tieout.dialect.internal.postgres;

import dev.tieout.dialect.GuardRules;
import dev.tieout.dialect.Keywords;
import dev.tieout.dialect.Token;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** PostgreSQL has many functions that act even in a read-only transaction, and a question mark is an operator. */
public final class PostgresGuardRules implements GuardRules {
    private static final Pattern EFFECTS = Pattern.compile("""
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

    @Override
    public boolean hasEffects(String function) {
        return EFFECTS.matcher(function).matches();
    }

    @Override
    public Optional<String> refusal(List<Token> tokens, int index) {
        Token token = tokens.get(index);
        if (token.kind() == Token.Kind.WORD && token.value().startsWith("$") && !Keywords.isQualified(tokens, index)) {
            return Optional.of(POSITIONAL_BIND);
        }
        return token.is("{") ? Optional.of(JDBC_ESCAPE) : Optional.empty();
    }
}
