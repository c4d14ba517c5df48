package dev.tieout.file;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tieout.table.ColumnType;
import dev.tieout.table.Table;
import dev.tieout.table.TieoutException;
import dev.tieout.table.TieoutException.Code;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class DamagedWorkbookTest extends FileFixture {
    @Test
    void aFlippedBitGivesTheSameDataOrARefusal() throws IOException {
        Random random = new Random(15);
        Table.Builder rows = Table.builder()
                .column("Ref", ColumnType.TEXT)
                .column("Day", ColumnType.DATE)
                .column("Amount", ColumnType.NUMBER);
        for (int row = 0; row < 30; row++) {
            rows.row(
                    "INV-" + row, LocalDate.ofEpochDay(20_000 + row), BigDecimal.valueOf(random.nextInt(1_000_000), 2));
        }
        Table table = rows.build();
        Path file = folder.resolve("book.xlsx");
        TableFile.write(table, file);
        byte[] whole = Files.readAllBytes(file);
        int checksumsFailed = 0;
        // The list of parts has no checksum, so the last part's entry has every one of its bits flipped too.
        int lastEntry = new String(whole, ISO_8859_1).lastIndexOf("PK\1\2");
        for (int bit : IntStream.concat(
                        random.ints(1000, 0, 8 * whole.length), IntStream.range(8 * lastEntry, 8 * whole.length))
                .toArray()) {
            byte[] damaged = whole.clone();

            damaged[bit / 8] ^= (byte) (1 << bit % 8);
            try {
                assertThat(TableFile.read(Files.write(file, damaged)))
                        .as("bit %d", bit)
                        .isEqualTo(table);
            } catch (TieoutException e) {
                assertThat(e.code()).as(e.getMessage()).isEqualTo(Code.FILE_ERROR);
                assertThat(e).hasMessageContaining(file.toString());
                checksumsFailed += String.valueOf(e.getMessage()).contains("fails its checksum") ? 1 : 0;
            }
        }
        assertThat(checksumsFailed).isGreaterThan(100);
    }
}
