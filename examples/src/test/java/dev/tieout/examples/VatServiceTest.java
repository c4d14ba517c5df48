package dev.tieout.examples;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tieout.reconcile.Reconciliation;
import dev.tieout.reconcile.Status;
import dev.tieout.testing.Services;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.LocalDate;
import java.util.UUID;
import org.junit.jupiter.api.Test;

class VatServiceTest {
    @Test
    void aReviewAndAnAuditAgree() throws SQLException {
        String schema = "tieout_" + UUID.randomUUID().toString().replace("-", "");
        String url = Services.postgresUrl() + "&currentSchema=" + schema;
        try (Connection connection = DriverManager.getConnection(url);
                Statement statement = connection.createStatement()) {
            statement.execute("CREATE SCHEMA " + schema + """
                    ; CREATE TABLE ledger (invoice_no text, gross numeric(12, 2), issued date);
                    CREATE TABLE vat_return (doc_no text, total numeric(12, 2), doc_date date);
                    INSERT INTO ledger VALUES ('A', 10, '2026-01-05'), ('B', 20, '2026-02-05'), ('C', 30, '2026-03-31'), ('D', 40, '2026-04-01');
                    INSERT INTO vat_return VALUES ('A', 10, '2026-01-05'), ('B', 20.05, '2026-02-05')""");
            try (VatService service = new VatService(url)) {
                LocalDate first = LocalDate.of(2026, 1, 1);
                LocalDate last = LocalDate.of(2026, 3, 31);
                Reconciliation review = service.review(first, last);
                assertThat(review.rows(Status.OPEN).sum("Gross")).isEqualByComparingTo("30");
                assertThat(service.audit(first, last).overview()).isEqualTo(review.overview());
            } finally {
                statement.execute("DROP SCHEMA " + schema + " CASCADE");
            }
        }
    }
}
