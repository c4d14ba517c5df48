package dev.tieout.embedded;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.tieout.table.Table;
import dev.tieout.table.TieoutException;
import dev.tieout.table.TieoutException.Code;
import dev.tieout.table.internal.column.Values;
import dev.tieout.testing.ExternalData;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** Runs the external cases, whose rows follow from Snowflake's documentation. */
class DialectCasesTest {
    @TestFactory
    List<DynamicTest> everyCaseGivesItsRowsOrFails() throws IOException {
        ObjectMapper json = new ObjectMapper();
        List<DynamicTest> tests = new ArrayList<>();
        for (String line : Files.readAllLines(ExternalData.path("cases/dialect.jsonl"))) {
            JsonNode one = json.readTree(line);
            tests.add(DynamicTest.dynamicTest(one.get("id").asText(), () -> check(one)));
        }
        assertThat(tests).hasSize(177);
        return tests;
    }

    private static void check(JsonNode one) {
        String sql = one.get("sql").asText();
        if (one.has("error")) {
            assertThatThrownBy(() -> Engine.run(sql))
                    .as(sql)
                    .isInstanceOfSatisfying(
                            TieoutException.class,
                            e -> assertThat(e.code()).isIn(Code.QUERY_FAILED, Code.UNKNOWN_COLUMN))
                    .hasMessageNotContaining("embedded engine");
            return;
        }
        Table table = Engine.run(sql);
        assertThat(table.rowCount()).as(sql).isEqualTo(one.get("rows").size());
        for (int row = 0; row < table.rowCount(); row++) {
            JsonNode cells = one.get("rows").get(row);
            assertThat(table.columnNames()).hasSize(cells.size());
            for (int i = 0; i < cells.size(); i++) {
                Object value = table.value(row, table.columnNames().get(i));
                if (value instanceof BigDecimal number && !cells.get(i).isNull()) {
                    assertThat(number).as(sql).isEqualByComparingTo(cells.get(i).asText());
                } else {
                    assertThat(value == null ? null : Values.text(value))
                            .as(sql)
                            .isEqualTo(cells.get(i).textValue());
                }
            }
        }
    }
}
