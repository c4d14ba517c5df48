package dev.tieout.file.internal.xlsx;

import dev.tieout.file.FileContent;
import dev.tieout.file.FileInput;
import dev.tieout.file.FileKind;
import dev.tieout.file.TableFormat;
import dev.tieout.file.internal.layout.GridTable;
import dev.tieout.file.internal.read.FileRead;
import java.io.IOException;

/** One sheet of a workbook. */
public final class XlsxFormat implements TableFormat {
    @Override
    public boolean recognises(FileInput file) {
        return file.kind() == FileKind.ZIP;
    }

    @Override
    public FileContent read(FileInput file) throws IOException {
        FileRead reading = (FileRead) file;
        try (WorkbookFile workbook = WorkbookFile.open(reading)) {
            return GridTable.read(workbook.sheet(), reading);
        }
    }
}
