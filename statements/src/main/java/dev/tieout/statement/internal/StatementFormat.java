package dev.tieout.statement.internal;

import dev.tieout.file.FileContent;
import dev.tieout.file.FileInput;
import dev.tieout.file.FileKind;
import dev.tieout.file.TableFormat;
import dev.tieout.table.TieoutException.Code;
import java.io.IOException;
import java.util.EnumSet;
import java.util.Set;

/** Reads every statement of a file into one table. */
public class StatementFormat implements TableFormat {
    private static final Set<FileKind> KINDS = EnumSet.of(FileKind.CAMT, FileKind.MT940, FileKind.OFX, FileKind.BAI2);

    @Override
    public boolean recognises(FileInput file) {
        return KINDS.contains(file.kind());
    }

    @Override
    public FileContent read(FileInput file) throws IOException {
        return statements(file).content();
    }

    static FileStatements statements(FileInput file) throws IOException {
        FileStatements statements = new FileStatements(file);
        switch (file.kind()) {
            case CAMT -> new CamtReader(statements).read(file);
            case MT940 -> new Mt940Reader(statements).read(file);
            case OFX -> new OfxReader(statements).read(file);
            case BAI2 -> new Bai2Reader(statements).read(file);
            default ->
                throw file.error(
                        Code.FILE_ERROR,
                        "it is no camt, MT940, MT942, OFX or BAI2 statement. TableFile.read takes CSV and XLSX.");
        }
        return statements;
    }
}
