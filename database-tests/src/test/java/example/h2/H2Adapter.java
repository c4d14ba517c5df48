package example.h2;

import dev.tieout.dialect.Lexicon;
import dev.tieout.dialect.SqlColumn;
import dev.tieout.dialect.SqlCursor;
import dev.tieout.dialect.SqlPart;
import dev.tieout.dialect.SqlWriter;
import dev.tieout.dialect.Token;
import dev.tieout.jdbc.DriverSession;
import dev.tieout.jdbc.JdbcAdapter;
import dev.tieout.source.Dialect;
import dev.tieout.table.ColumnType;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/** A whole database added from outside Tieout's packages, with its public API alone. */
final class H2Adapter implements JdbcAdapter {
    static final Dialect H2 = Dialect.of(
            "H2",
            new H2Lexicon(),
            Pattern.compile("CSV(READ|WRITE)|FILE_.*|LINK_SCHEMA|NEXTVAL|SET|.*_SESSION")
                    .asMatchPredicate()::test,
            new H2SqlWriter());

    @Override
    public String productName() {
        return "H2";
    }

    @Override
    public Dialect dialect() {
        return H2;
    }

    @Override
    public String urlPrefix() {
        return "jdbc:h2:";
    }

    @Override
    public String driverClass() {
        return "org.h2.Driver";
    }

    @Override
    public DriverSession open(Connection connection, String zone) {
        return new H2Session(connection, zone);
    }

    private static final class H2Lexicon implements Lexicon {
        @Override
        public Token read(SqlCursor cursor) {
            return switch (cursor.charAt(0)) {
                case '\'' -> cursor.string();
                case '"', '`' -> cursor.quotedName();
                case '$' -> cursor.startsWith("$$") ? cursor.delimitedString("$$") : null;
                default ->
                    cursor.startsWith("--") || cursor.startsWith("//")
                            ? cursor.lineComment()
                            : cursor.startsWith("/*") ? cursor.nestedComment() : null;
            };
        }

        @Override
        public String storedName(String unquoted) {
            return unquoted.toUpperCase(Locale.ROOT);
        }
    }

    private static final class H2SqlWriter implements SqlWriter {
        @Override
        public SqlPart limit(SqlPart query, long rows) {
            return SqlPart.of("{} FETCH FIRST {} ROWS ONLY", query, SqlPart.number(rows));
        }

        /** H2's TRANSLATE drops nothing, so what is to go becomes a space first. */
        @Override
        public SqlPart translate(SqlPart text, String from, String to) {
            return SqlPart.of(
                    "REPLACE({}, ' ', '')",
                    SqlWriter.super.translate(text, from, to + " ".repeat(from.length() - to.length())));
        }

        @Override
        public SqlPart isAmong(SqlPart value, List<String> texts) {
            return SqlPart.join(" OR ", texts.size(), i -> SqlPart.of("{} = {}", value, SqlPart.value(texts.get(i))));
        }

        @Override
        public SqlPart dayOf(SqlPart time) {
            return SqlPart.of("CAST(CAST({} AS TIMESTAMP(9)) AS DATE)", time);
        }

        @Override
        public SqlPart exactValue(SqlColumn column) {
            return column.type() == ColumnType.TEXT ? text(column.sql()) : column.sql();
        }
    }

    private static final class H2Session implements DriverSession {
        private final Connection connection;
        private final String zone;
        private volatile Statement running;

        H2Session(Connection connection, String zone) {
            this.connection = connection;
            this.zone = zone;
        }

        @Override
        public void begin(Reads reads) throws SQLException {
            setZone("'" + zone + "'");
        }

        @Override
        public void prepare(PreparedStatement statement) {
            running = statement;
        }

        @Override
        public void cancel() throws SQLException {
            if (running != null) {
                running.cancel();
            }
        }

        @Override
        public void close() throws SQLException {
            setZone("LOCAL");
        }

        private void setZone(String sql) throws SQLException {
            try (Statement statement = connection.createStatement()) {
                statement.execute("SET TIME ZONE " + sql);
            }
        }
    }
}
