package dev.tieout.file.internal.json;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import dev.tieout.file.FileContent;
import dev.tieout.file.FileInput;
import dev.tieout.file.FileKind;
import dev.tieout.file.TableFormat;
import dev.tieout.file.internal.read.FileRead;
import dev.tieout.table.ColumnType;
import dev.tieout.table.Table;
import dev.tieout.table.TieoutException.Code;
import dev.tieout.table.internal.column.Column;
import dev.tieout.table.internal.column.ColumnTable;
import dev.tieout.table.internal.rows.IntList;
import dev.tieout.table.internal.text.JsonText;
import dev.tieout.table.internal.text.Names;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** One JSON object on each line. Each key is a column, in the order in which they first appear. */
public final class JsonLinesFormat implements TableFormat {
    private static final int MOST_KEYS = 2_000;

    @Override
    public boolean recognises(FileInput file) {
        return file.kind() == FileKind.JSON && file.start().stripLeading().startsWith("{");
    }

    @Override
    public FileContent read(FileInput file) throws IOException {
        FileRead reading = (FileRead) file;
        Map<String, JsonColumn> columns = new LinkedHashMap<>();
        IntList lines = scan(reading, (parser, row) -> {
            for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
                JsonColumn column = columns.get(key);
                if (column == null) {
                    column = new JsonColumn(key, reading);
                    columns.put(key, column);
                }
                if (columns.size() > MOST_KEYS) {
                    throw reading.error(
                            Code.LIMIT_EXCEEDED, "its objects have more than the limit of 2,000 different keys.");
                }
                parser.nextToken();
                column.add(parser, row);
            }
        });
        List<String> keys = List.copyOf(columns.keySet());
        Optional<String> whole = reading.notes().soleJsonColumn().filter(name -> Names.find(keys, name) < 0);
        if (whole.isPresent()) {
            columns.clear();
            JsonColumn records = columns.computeIfAbsent(whole.get(), name -> new JsonColumn(name, reading));
            scan(reading, records::add);
        }
        return new FileContent(table(columns, lines, reading), lines::get, List.of());
    }

    private interface RecordReader {
        /** Reads the object whose opening brace the parser is at. */
        void read(JsonParser parser, int row) throws IOException;
    }

    /** Returns the line of each record. */
    private static IntList scan(FileRead reading, RecordReader reader) throws IOException {
        IntList lines = new IntList();
        int line = 0;
        try (JsonParser parser = JsonText.open(reading.openText())) {
            for (JsonToken first = parser.nextToken(); first != null; first = parser.nextToken()) {
                reading.checkpoint();
                int before = line;
                line = parser.currentTokenLocation().getLineNr();
                if (first == JsonToken.START_OBJECT) {
                    reader.read(parser, lines.size());
                }
                if (first != JsonToken.START_OBJECT
                        || line == before
                        || line != parser.currentTokenLocation().getLineNr()) {
                    throw reading.error(Code.FILE_ERROR, line, "it is " + FileKind.JSON.description() + ".");
                }
                lines.add(line);
            }
        } catch (JsonProcessingException e) {
            int at = e.getLocation() == null ? line : e.getLocation().getLineNr();
            throw reading.error(Code.FILE_ERROR, at, "it cannot be read as JSON: " + JsonText.reason(e) + ".");
        } catch (IllegalArgumentException e) {
            throw reading.error(Code.FILE_ERROR, line, "it holds a number that is too large or too small.");
        }
        return lines;
    }

    private static Table table(Map<String, JsonColumn> columns, IntList lines, FileRead reading) {
        List<String> names = List.copyOf(columns.keySet());
        if (names.isEmpty() || names.contains("")) {
            throw reading.error(
                    Code.FILE_ERROR,
                    names.isEmpty()
                            ? "its objects have no keys."
                            : "an object has an empty key, which cannot name a column.");
        }
        Map<Integer, ColumnType> types = reading.notes().types(names, reading);
        Set<Integer> json = reading.notes().expectedJson().stream()
                .map(name -> Names.find(names, name))
                .collect(Collectors.toSet());
        List<Column> typed = new ArrayList<>();
        for (JsonColumn column : columns.values()) {
            reading.checkpoint();
            typed.add(column.build(lines, types.get(typed.size()), json.contains(typed.size())));
        }
        return new ColumnTable(names, typed);
    }
}
