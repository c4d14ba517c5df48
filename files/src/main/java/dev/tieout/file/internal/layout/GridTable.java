package dev.tieout.file.internal.layout;

import dev.tieout.file.FileContent;
import dev.tieout.file.internal.read.FileRead;
import dev.tieout.file.internal.spelling.Formulas;
import dev.tieout.table.ColumnType;
import dev.tieout.table.Table;
import dev.tieout.table.internal.column.Column;
import dev.tieout.table.internal.column.ColumnTable;
import dev.tieout.table.internal.job.Heap;
import dev.tieout.table.internal.text.Names;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Makes a table of the cells of a CSV file or a sheet: finds its header, its footer and its types. */
public final class GridTable {
    private GridTable() {}

    public static FileContent read(CellGrid grid, FileRead reading) throws IOException {
        Header header = Heap.guard(() -> Header.find(grid, reading));
        List<String> names = header.names();
        Map<Integer, ColumnType> declared = new HashMap<>();
        for (Map.Entry<String, ColumnType> entry :
                reading.options().columnTypes().entrySet()) {
            if (reading.options().isShared() && Names.find(names, entry.getKey()) < 0) {
                reading.notice(
                        "it has no column " + Names.quote(entry.getKey()) + " to read as " + entry.getValue() + ".");
            } else {
                declared.put(Names.resolve(names, entry.getKey(), reading.name()), entry.getValue());
            }
        }
        Body body = new Body(grid, header, reading, reading.job());
        grid.scan(body);
        Footer footer = new Footer(body, reading);
        body.reportOddRows();
        ColumnTyper typer = new ColumnTyper(body, grid.isSheet(), reading);
        List<String> kept = new ArrayList<>();
        List<Column> columns = new ArrayList<>();
        for (int i = 0; i < names.size(); i++) {
            reading.checkpoint();
            String label = header.labels().get(i);
            if (label.isEmpty() && body.column(i).isEmpty()) {
                continue;
            }
            if (header.row() > 0 && !label.equals(names.get(i))) {
                reading.notice("column " + (i + 1) + " has " + (label.isEmpty() ? "no name" : "the name of another")
                        + " and is called " + FileRead.quote(names.get(i)) + ".");
            }
            kept.add(grid.isSheet() ? names.get(i) : Formulas.unguarded(names.get(i)));
            int index = i;
            ColumnCells cells = body.column(i);
            long bytesBefore = cells.heapBytes();
            Column typed = Heap.guard(() -> typer.typed(index, names.get(index), declared.get(index)));
            // Plain cells are adopted as they are. Any others stay beside their values until the footer is verified.
            Heap.reserve(cells.heapBytes() - bytesBefore + (cells.shares(typed) ? 0 : typed.heapBytes()));
            columns.add(typed);
        }
        Table table = new ColumnTable(kept, columns);
        footer.verify(table, names);
        return new FileContent(table, body::rowNumber, List.of());
    }
}
