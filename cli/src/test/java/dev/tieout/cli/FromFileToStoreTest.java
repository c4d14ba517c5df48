package dev.tieout.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tieout.embedded.EmbeddedSource;
import dev.tieout.file.ReadOptions;
import dev.tieout.file.TableFile;
import dev.tieout.filter.Field;
import dev.tieout.match.MatchSpec;
import dev.tieout.reconcile.Reconciliation;
import dev.tieout.reconcile.Refresh;
import dev.tieout.reconcile.Rule;
import dev.tieout.reconcile.Status;
import dev.tieout.source.GuardedSql;
import dev.tieout.store.Store;
import dev.tieout.table.RowOrigin;
import dev.tieout.table.RunOptions;
import dev.tieout.table.Table;
import dev.tieout.testing.ExternalData;
import java.io.ByteArrayInputStream;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What a file tells of its rows survives each module that they pass through. */
class FromFileToStoreTest {
    private static final MatchSpec SPEC = MatchSpec.on("Ref").and("Amount");
    private static final Table BOOKS = upload("books.csv", "Ledger\n\nRef,Amount\nK1,4.00\n\n17,7.50\n");
    private static final Table BANK =
            upload("bank.csv", "Day,Ref,Amount\nOpening balance,,50.00\n2026-03-01,K1,4.00\n2026-03-02,17,7.00\n");

    private static Table upload(String name, String content) {
        return TableFile.load(
                        new ByteArrayInputStream(content.getBytes(UTF_8)),
                        name,
                        ReadOptions.defaults(),
                        RunOptions.defaults())
                .table();
    }

    @Test
    void matchingKeepsOriginsAndMessagesGiveThem() {
        Reconciliation result = Reconciliation.of(BOOKS, BANK, SPEC);
        assertThat(result.row(2)).asString().startsWith("Row 2 (source1, books.csv, line 6)");
        assertThat(result.rows().origin(3).orElseThrow()).hasToString("bank.csv, line 4");
        assertThat(result.annotations().row(1).text("ORIGIN")).isEqualTo("books.csv, line 6");
        assertThat(result.annotations().row(1).text("EXPLANATION")).contains("row 4 (bank.csv, line 4) has 7.00");
    }

    @Test
    void aRefreshAndTheStoreKeepThem(@TempDir Path folder) {
        Table resent = upload("again.csv", "Ref,Amount\nK1,4.00\n17,7.50\n");
        Reconciliation result = Reconciliation.of(BOOKS, BANK, SPEC).refresh(Refresh.of(resent, BANK));
        Reconciliation loaded;
        try (Store store = Store.open(folder.resolve("s.db"))) {
            store.reconciliations().save("March", result);
        }
        try (Store store = Store.open(folder.resolve("s.db"))) {
            loaded = store.reconciliations().load("March");
        }
        assertThat(loaded.row(2).origin().orElseThrow()).hasToString("again.csv, line 3");
        assertThat(loaded.source2())
                .returns(BANK.name(), Table::name)
                .returns(BANK.notices(), Table::notices)
                .returns(BANK.sha256(), Table::sha256)
                .returns(Optional.of(new BigDecimal("50.00")), Table::openingBalance)
                .returns(BANK.origin(1), table -> table.origin(1));
    }

    @Test
    void lastMonthsTextRulesWorkOnDigitsAndOnAnEmptyColumn() {
        Table books = upload("books.csv", "Ref,Memo,Amount\n17,,1.00\n18,,2.00\n");
        Reconciliation result = Reconciliation.of(books, BANK, SPEC);
        try (EmbeddedSource engine = EmbeddedSource.builder().build()) {
            for (Rule rule : List.of(
                    Rule.named("Filter")
                            .when(Field.source2("Ref")
                                    .isEqualTo(Field.source1("Ref"))
                                    .and(Field.source1("Ref").startsWith("1"))
                                    .or(Field.source1("Memo").contains(Field.source2("Ref"))))
                            .setTo(Status.MATCHED),
                    Rule.named("SQL")
                            .whenSql(
                                    "source1.Ref = source2.Ref AND source1.Ref NOT IN ('K9') AND (source1.Ref LIKE '1%' OR source1.Memo LIKE 'x%')")
                            .setTo(Status.MATCHED))) {
                assertThat(result.apply(List.of(rule), engine).row(1).status()).isEqualTo(Status.MATCHED);
            }
        }
    }

    @Test
    void parquetKeepsNamesThatDifferInCaseAndEveryDigit() {
        try (EmbeddedSource source = EmbeddedSource.builder()
                .table("N", ExternalData.path("cases/files/names-differ-in-case.parquet"))
                .table("D", ExternalData.path("cases/files/decimal-76-38.parquet"))
                .build()) {
            Table names = source.query(GuardedSql.of("SELECT * FROM N", source.dialect()), RunOptions.defaults());
            assertThat(names.columnNames()).contains("AMT").doesNotContain("AMT_1");
            assertThat(names.origin(0).orElseThrow().kind()).isEqualTo(RowOrigin.Kind.SOURCE);
            assertThat(source.query(GuardedSql.of("SELECT * FROM D", source.dialect()), RunOptions.defaults()))
                    .asString()
                    .contains("0.1")
                    .doesNotContain("0.0999");
        }
    }
}
