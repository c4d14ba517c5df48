package dev.tieout.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.UUID;
import net.jqwik.api.Example;

class SqliteStoreTest extends StoreContract {
    @Override
    String newLocation() {
        return folder.resolve("a store #" + UUID.randomUUID() + "?.db").toString();
    }

    @Override
    void discard(String used) {
        assertThat(new File(used).delete()).isTrue();
    }

    @Override
    void writeVersionOne() throws IOException {
        Files.copy(Path.of("src/test/resources/version-1.db"), Path.of(location));
    }

    @Example
    void anotherKindOfFileIsLeftAlone() throws IOException {
        Path ledger = Files.writeString(folder.resolve("ledger.csv"), "Ref,Amount\n".repeat(100));
        assertThatThrownBy(() -> Store.open(ledger))
                .hasMessageContaining("ledger.csv")
                .hasMessageContaining("not a database");
        assertThat(ledger).hasContent("Ref,Amount\n".repeat(100));
    }

    @Example
    void aTransactionOfTheHostsIsNeitherCommittedNorLost() throws SQLException {
        try (Connection host = connect();
                Statement sql = host.createStatement()) {
            Store store = Store.of(Lender.of(host, host::commit));
            host.setAutoCommit(false);
            sql.execute("CREATE TABLE hosts (n int)");

            assertThatThrownBy(store.specs()::list).hasMessageContaining("not in auto-commit mode");
            assertThat(sql.executeUpdate("INSERT INTO hosts VALUES (1)")).isOne();
            host.rollback();
            assertThatThrownBy(() -> sql.execute("SELECT n FROM hosts")).hasMessageContaining("no such table");
        }
    }

    @Example
    void aMissingFolderIsNamed() {
        assertThatThrownBy(() -> Store.open(folder.resolve("none/tieout.db")))
                .hasMessageEndingWith("tieout.db cannot be used: its folder does not exist.");
    }

    @Example
    void aClosedStoreRefusesCalls() {
        Store store = Store.open(Path.of(newLocation()));
        store.close();
        assertThatThrownBy(() -> store.tenant("acme").rules().list()).hasMessage("The store is closed.");
    }

    @Example
    void anotherApplicationsDatabaseKeepsItsId() throws SQLException {
        Path file = folder.resolve("host.db");
        try (Connection connection = DriverManager.getConnection("jdbc:sqlite:" + file);
                Statement sql = connection.createStatement()) {
            sql.execute("PRAGMA application_id = 5");
            Store.open(file).close();
            try (ResultSet id = sql.executeQuery("PRAGMA application_id")) {
                assertThat(id.getInt(1)).isEqualTo(5);
            }
        }
    }
}
