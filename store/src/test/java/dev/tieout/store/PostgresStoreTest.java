package dev.tieout.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tieout.match.MatchSpec;
import dev.tieout.table.RunOptions;
import dev.tieout.table.TieoutException.Code;
import dev.tieout.testing.LoopbackProxy;
import dev.tieout.testing.NeedsPostgres;
import dev.tieout.testing.Services;
import java.io.IOException;
import java.lang.reflect.Proxy;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import javax.sql.DataSource;
import net.jqwik.api.Example;
import net.jqwik.api.lifecycle.AddLifecycleHook;
import org.postgresql.ds.PGSimpleDataSource;

@AddLifecycleHook(NeedsPostgres.class)
class PostgresStoreTest extends StoreContract {

    private static final String SCHEMA = "&currentSchema=";

    static DataSource dataSource(String url) {
        PGSimpleDataSource dataSource = new PGSimpleDataSource();
        dataSource.setUrl(url);
        return dataSource;
    }

    @Override
    String newLocation() throws SQLException {
        String schema = "store_" + UUID.randomUUID().toString().replace("-", "");
        onServer("CREATE SCHEMA " + schema);
        return Services.postgresUrl() + SCHEMA + schema;
    }

    @Override
    void discard(String used) throws SQLException {
        onServer("DROP SCHEMA " + used.substring(used.indexOf(SCHEMA) + SCHEMA.length()) + " CASCADE");
    }

    @Example
    void aTransactionOfTheHostsIsNeitherCommittedNorLost() throws SQLException {
        try (Connection host = connect();
                Statement sql = host.createStatement()) {
            host.setAutoCommit(false);
            Shelf<MatchSpec> specs = Store.of(Lender.of(host, host::commit)).specs();
            specs.save("before", MatchSpec.on("A"));
            sql.execute("CREATE TABLE hosts (n int)");

            assertThatThrownBy(specs::list).hasMessageContaining("uncommitted changes");
            assertThatThrownBy(() -> specs.save("within", MatchSpec.on("A")))
                    .hasMessageContaining("uncommitted changes");
            assertThat(sql.executeUpdate("INSERT INTO hosts VALUES (1)")).isOne();
            host.rollback();
            assertThat(specs.list()).containsExactly("before");
            assertThatThrownBy(() -> sql.execute("TABLE hosts")).hasMessageContaining("does not exist");
        }
    }

    @Override
    void writeVersionOne() throws IOException, SQLException {
        execute(Files.readString(Path.of("src/test/resources/version-1-postgres.sql")));
    }

    @Example
    void answersOfEveryShapeKeepTheirDigests() throws IOException, SQLException {
        assertDigests(
                openVersionOne().tenant("more").answers(),
                "60141b0da18b104f1c14cf69f0a9b6d2b0f08d0f6a147e3c4d5551447db78bae",
                "0752118d3608e8c35a5d93fa02f0b66dfa773be81024278ca44667c42da19cc9",
                "fa79475fc79de673f7d2ef4fbb8e97d5240866ba58c7b5e22a2ee078e2938124",
                "c354071854f8f6daf8cfc397256e12f46291899435c6b6ff00ece4f861ccafdb");
    }

    @Example
    void seriesKeepTheirOrderInTheUpgrade() throws IOException, SQLException {
        Observations observations = openVersionOne().tenant("more").observations();
        assertThat(observations.list()).containsExactly("Other \"one\"", "Sales");
        assertThat(observations.latest("Sales", 9))
                .extracting(seen -> seen.value().intValue())
                .containsExactly(1000, 990, 1);
    }

    @Example
    void aHeadThatWasDamagedBeforeTheUpgradeIsRefused() throws IOException, SQLException {
        startAtVersionOne();
        execute("UPDATE tieout_reconciliation SET snapshot_entry = 2 WHERE name = 'open'");
        assertThatThrownBy(() ->
                        Writer.open(location).tenant("more").reconciliations().load("open"))
                .hasFieldOrPropertyWithValue("code", Code.ALTERED);
    }

    @Example
    void aTransactionThatHasOnlyReadKeepsItsLocksAndSettings() throws SQLException {
        for (boolean inSql : List.of(true, false)) {
            try (Connection host = connect();
                    Statement sql = host.createStatement()) {
                Store lent = Store.of(Lender.of(host, host::commit));
                host.setAutoCommit(inSql);
                sql.execute((inSql ? "BEGIN; " : "") + "SET LOCAL application_name = 'mine'");

                assertThatThrownBy(lent.specs()::list).hasMessageContaining("inside a transaction");
                try (ResultSet setting = sql.executeQuery("SHOW application_name")) {
                    assertThat(setting.next() ? setting.getString(1) : "").isEqualTo("mine");
                }
                assertThat(host.isReadOnly()).isFalse();
            }
        }
    }

    @Example
    void theDataSourceIsCalledOnlyOnTheCallingThread() {
        Set<Thread> callers = ConcurrentHashMap.newKeySet();
        Store watched = Store.of((DataSource) Proxy.newProxyInstance(
                getClass().getClassLoader(), new Class<?>[] {DataSource.class}, (proxy, method, arguments) -> {
                    callers.add(Thread.currentThread());
                    return method.invoke(dataSource(location), arguments);
                }));
        watched.reconciliations().save("r", Samples.allOpen(3));
        watched.reconciliations().load("r");
        assertThat(callers).containsExactly(Thread.currentThread());
    }

    @Example
    void anInterruptThatComesAfterTheCommitDoesNotDenyTheSave() throws SQLException {
        try (Connection host = connect()) {
            Store store = Store.of(Lender.of(host, () -> {
                host.commit();
                Thread.currentThread().interrupt();
            }));
            assertThat(Thread.interrupted()).isTrue();

            store.specs().save("s", MatchSpec.on("A"));
            assertThat(Thread.interrupted()).isTrue();
            assertThat(Writer.open(location).specs().list()).containsExactly("s");
        }
    }

    @Example
    void aCommitThatIsGivenUpOnIsNotCalledCancelled() throws IOException, SQLException {
        try (LoopbackProxy network = new LoopbackProxy(location);
                Connection host = DriverManager.getConnection(network.url())) {
            AtomicBoolean opened = new AtomicBoolean();
            Store store = Store.of(Lender.of(host, () -> {
                if (opened.get()) {
                    network.fallSilent();
                    Thread.currentThread().interrupt();
                }
                host.commit();
            }));
            opened.set(true);

            try {
                assertThatThrownBy(() -> store.specs().save("s", MatchSpec.on("A")))
                        .hasFieldOrPropertyWithValue("code", Code.STORE_ERROR)
                        .hasMessageContaining("may or may not be saved");
            } finally {
                assertThat(Thread.interrupted()).isTrue();
            }
        }
    }

    @Example
    void aCommitThatTheDatabaseRejectsLeavesNoDoubt() throws SQLException {
        try (Connection host = connect();
                Statement sql = host.createStatement()) {
            sql.execute("ALTER TABLE tieout_document ADD UNIQUE (body) DEFERRABLE INITIALLY DEFERRED");
        }
        Shelf<MatchSpec> specs = Writer.open(location).specs();
        specs.save("first", MatchSpec.on("A"));

        assertThatThrownBy(() -> specs.save("second", MatchSpec.on("A"))).hasMessageContaining("cannot be used");
        assertThat(specs.list()).containsExactly("first");
    }

    @Example
    void aSilentNetworkDoesNotHoldUpACancelledSave() throws IOException {
        try (LoopbackProxy network = new LoopbackProxy(location)) {
            Store store = Writer.open(network.url()).using(RunOptions.defaults().withProgress(step -> {
                network.fallSilent();
                Thread.currentThread().interrupt();
            }));

            assertCancelled(() -> store.reconciliations().save("r", Samples.allOpen(3)));
        }
        assertThat(Writer.open(location).reconciliations().list()).isEmpty();
    }

    private static void onServer(String statement) throws SQLException {
        try (Connection connection = DriverManager.getConnection(Services.postgresUrl());
                Statement sql = connection.createStatement()) {
            sql.execute(statement);
        }
    }
}
