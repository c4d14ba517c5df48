import dev.tieout.jdbc.JdbcSource;
import dev.tieout.query.QuerySpec;
import dev.tieout.reconcile.Reconciliation;
import dev.tieout.store.Store;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import org.postgresql.ds.PGSimpleDataSource;

/** Runs a cross-check on the tests' PostgreSQL and stores it there, in a schema that it drops again. */
class OnPostgres {
    public static void main(String[] args) throws SQLException {
        PGSimpleDataSource database = new PGSimpleDataSource();
        database.setUrl(System.getenv("TIEOUT_TEST_POSTGRES_URL"));
        String schema = "host_" + ProcessHandle.current().pid();
        try (Connection connection = database.getConnection();
                Statement statement = connection.createStatement()) {
            statement.execute("CREATE SCHEMA " + schema);
            database.setCurrentSchema(schema);
            try (Store store = Store.of(database)) {
                String side = "SELECT 1.50 AS \"Amount\", DATE '2026-01-15' AS \"Day\", now() AS \"At\";";
                QuerySpec query = QuerySpec.parse(side + side + "#[MATCH] \"Amount\" = \"Amount\";");
                store.reconciliations().save("sales", Reconciliation.run(query, JdbcSource.of(database)));
                store.reconciliations().load("sales").requireReconciled();
            } finally {
                statement.execute("DROP SCHEMA " + schema + " CASCADE");
            }
        }
    }
}
