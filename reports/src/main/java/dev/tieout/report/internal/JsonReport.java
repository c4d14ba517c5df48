package dev.tieout.report.internal;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.io.SerializedString;
import com.fasterxml.jackson.core.util.MinimalPrettyPrinter;
import dev.tieout.file.internal.ValueText;
import dev.tieout.table.ColumnType;
import dev.tieout.table.internal.column.Column;
import dev.tieout.table.internal.column.ColumnTable;
import dev.tieout.table.internal.column.TextColumn;
import dev.tieout.table.internal.column.WordColumn;
import dev.tieout.table.internal.job.Job;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Streams a document as one JSON object, with a line for each row. */
public record JsonReport(JsonGenerator json, Job job) {
    private static final int ROWS_PER_CHECKPOINT = 1 << 12;
    private static final LinePerItem LINE_PER_ITEM = new LinePerItem();

    private static final class LinePerItem extends MinimalPrettyPrinter {
        private static final long serialVersionUID = 1;

        @Override
        public void beforeArrayValues(JsonGenerator json) throws IOException {
            json.writeRaw('\n');
        }

        @Override
        public void writeArrayValueSeparator(JsonGenerator json) throws IOException {
            json.writeRaw(",\n");
        }
    }

    public static void write(Document document, OutputStream out, Job job) throws IOException {
        job.checkpoint();
        // Never closed: that would close the stream, and finish a cut document as if it were whole.
        JsonGenerator json = new JsonFactory().createGenerator(out).setPrettyPrinter(LINE_PER_ITEM);
        new JsonReport(json, job).write(document);
        json.writeRaw('\n');
        json.flush();
    }

    private void write(Document document) throws IOException {
        json.writeStartObject();
        json.writeStringField("kind", document.kind());
        json.writeStringField("title", document.title());
        if (!document.verdict().isEmpty()) {
            json.writeStringField("verdict", document.verdict());
        }
        writeTexts("notices", document.notices());
        Map<String, List<Part>> byKey = document.sections().stream()
                .flatMap(section -> section.parts().stream())
                .collect(Collectors.groupingBy(Part::key, LinkedHashMap::new, Collectors.toList()));
        for (List<Part> parts : byKey.values()) {
            Part first = parts.get(0);
            json.writeFieldName(first.key());
            switch (first.style()) {
                case FACTS -> writeFacts(first.table());
                case LISTED, SQL -> writeList(parts);
                case GRID -> writeGrid(first);
                default -> writeTable(first);
            }
        }
        json.writeEndObject();
    }

    private void writeFacts(ColumnTable facts) throws IOException {
        json.writeStartObject();
        for (int row = 0; row < facts.rowCount(); row++) {
            json.writeStringField(facts.column(0).text(row), facts.column(1).text(row));
        }
        json.writeEndObject();
    }

    private void writeList(List<Part> parts) throws IOException {
        json.writeStartArray();
        for (Part part : parts) {
            writeTable(part);
        }
        json.writeEndArray();
    }

    private void writeTable(Part part) throws IOException {
        json.writeStartObject();
        if (!part.heading().isEmpty()) {
            json.writeStringField("heading", part.heading());
        }
        if (!part.notes().isEmpty()) {
            writeTexts("notes", part.notes());
        }
        if (part.style() == Part.Style.SQL) {
            json.writeStringField("text", part.text());
        } else {
            json.writeFieldName("rows");
            writeRows(part);
        }
        json.writeEndObject();
    }

    private void writeGrid(Part part) throws IOException {
        writeRows(part);
        json.writeObjectFieldStart(part.key() + "Types");
        for (int i = 0; i < part.table().columns().size(); i++) {
            json.writeStringField(
                    part.table().columnNames().get(i),
                    part.table().column(i).type().name());
        }
        json.writeEndObject();
        if (part.totals() != null) {
            json.writeFieldName(part.key() + "Totals");
            writeRow(part.totals(), names(part.totals()), values(part.totals()), 0);
        }
    }

    private void writeRows(Part part) throws IOException {
        SerializedString[] names = names(part.table());
        Slices slices = requireNonNullElse(part.slices(), Slices.whole(part.table()));
        json.writeStartArray();
        int written = 0;
        for (ColumnTable table : slices.tables()) {
            @Nullable ValueText[] values = values(table);
            for (int row = 0; row < table.rowCount(); row++) {
                writeRow(table, names, values, row);
                if (++written % ROWS_PER_CHECKPOINT == 0) {
                    job.checkpoint();
                    job.progress("Writing", written, slices.rowCount());
                }
            }
        }
        json.writeEndArray();
    }

    private static SerializedString[] names(ColumnTable table) {
        return table.columnNames().stream().map(SerializedString::new).toArray(SerializedString[]::new);
    }

    private static @Nullable ValueText[] values(ColumnTable table) {
        return table.columns().stream()
                .map(column -> column instanceof WordColumn words ? new ValueText(words) : null)
                .toArray(ValueText[]::new);
    }

    private void writeRow(ColumnTable table, SerializedString[] names, @Nullable ValueText[] values, int row)
            throws IOException {
        json.writeStartObject();
        // Within a row there is nothing to lay out, and the generator is quicker without a printer.
        json.setPrettyPrinter(null);
        for (int i = 0; i < names.length; i++) {
            json.writeFieldName(names[i]);
            writeCell(table.column(i), values[i], row);
        }
        json.setPrettyPrinter(LINE_PER_ITEM);
        json.writeEndObject();
    }

    private void writeCell(Column column, @Nullable ValueText value, int row) throws IOException {
        if (column.isNull(row)) {
            json.writeNull();
        } else if (column instanceof TextColumn texts) {
            json.writeUTF8String(texts.bytes(), texts.start(row), texts.length(row));
        } else if (column.type() == ColumnType.BOOLEAN) {
            json.writeBoolean((Boolean) column.present(row));
        } else {
            int length = requireNonNull(value).spell(row);
            if (column.type() == ColumnType.NUMBER
                    || (column.type() == ColumnType.FLOAT && Double.isFinite(((WordColumn) column).floatAt(row)))) {
                json.writeNumber(new String(value.bytes(), 0, length, StandardCharsets.ISO_8859_1));
            } else {
                json.writeRawUTF8String(value.bytes(), 0, length);
            }
        }
    }

    private void writeTexts(String name, List<String> texts) throws IOException {
        json.writeFieldName(name);
        json.writeArray(texts.toArray(String[]::new), 0, texts.size());
    }
}
