package dev.tieout.file.internal.csv;

import dev.tieout.file.FileContent;
import dev.tieout.file.FileInput;
import dev.tieout.file.FileKind;
import dev.tieout.file.TableFormat;
import dev.tieout.file.internal.layout.GridTable;
import dev.tieout.file.internal.read.FileRead;
import java.io.IOException;

/** Any text that no other format claims. */
public final class CsvFormat implements TableFormat {
    @Override
    public boolean recognises(FileInput file) {
        return file.kind() == FileKind.OTHER;
    }

    @Override
    public FileContent read(FileInput file) throws IOException {
        FileRead reading = (FileRead) file;
        return GridTable.read(CsvGrid.of(reading), reading);
    }
}
