package dev.tieout.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.cfg.JsonNodeFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.dhatim.fastexcel.reader.ReadableWorkbook;

/** Reads back what a report writes. */
final class Written {
    private static final JsonMapper JSON = JsonMapper.builder()
            .enable(
                    DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS,
                    DeserializationFeature.FAIL_ON_READING_DUP_TREE_KEY)
            .disable(JsonNodeFeature.STRIP_TRAILING_BIGDECIMAL_ZEROES)
            .build();

    private Written() {}

    static byte[] bytes(Report report, ReportFormat format) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        report.write(out, format);
        return out.toByteArray();
    }

    static String text(Report report, ReportFormat format) {
        return new String(bytes(report, format), UTF_8);
    }

    static JsonNode json(Report report) throws IOException {
        return JSON.readTree(bytes(report, ReportFormat.JSON));
    }

    /** Returns each sheet's rows, with bars between the cells. No cell may hold a formula. */
    static Map<String, List<String>> sheets(Report report) throws IOException {
        Map<String, List<String>> sheets = new LinkedHashMap<>();
        try (ReadableWorkbook workbook =
                new ReadableWorkbook(new ByteArrayInputStream(bytes(report, ReportFormat.XLSX)))) {
            for (var sheet : workbook.getSheets().toList()) {
                var rows = sheet.read();
                assertThat(rows.stream().flatMap(row -> row.stream()))
                        .allMatch(cell -> cell == null || cell.getFormula() == null);
                sheets.put(
                        sheet.getName(),
                        rows.stream()
                                .map(row -> row.stream()
                                        .map(cell -> cell == null ? "" : cell.getText())
                                        .collect(Collectors.joining("|")))
                                .toList());
            }
        }
        return sheets;
    }
}
