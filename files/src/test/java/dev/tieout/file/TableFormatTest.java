package dev.tieout.file;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tieout.table.Balances;
import dev.tieout.table.ColumnType;
import dev.tieout.table.Table;
import java.io.BufferedReader;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.List;
import org.junit.jupiter.api.Test;

class TableFormatTest extends FileFixture {
    /** A format as a user would add it: a first line, and then an amount in each. */
    static final class Tape implements TableFormat {
        @Override
        public boolean recognises(FileInput file) {
            return file.start().startsWith("TAPE");
        }

        @Override
        public FileContent read(FileInput file) throws IOException {
            Table.Builder rows = Table.builder().column("Amount", ColumnType.NUMBER);
            try (BufferedReader text = new BufferedReader(file.openText())) {
                text.lines().skip(1).forEach(line -> rows.row(new BigDecimal(line)));
            }
            file.notice("it is a tape.");
            return new FileContent(
                    rows.build(), row -> row + 2, List.of(new Balances(null, null, BigDecimal.ONE, null, null)));
        }
    }

    @Test
    void aFormatGivesRowsNoticesOriginsAndBalances() {
        Table table = load("TAPE\n4\n7\n", DEFAULTS.format(new Tape())).table();
        assertThat(shown(table, "Amount")).isEqualTo("NUMBER 4 7");
        assertThat(table.origin(1).orElseThrow()).hasToString("in.csv, line 3");
        assertThat(table.openingBalance()).contains(BigDecimal.ONE);
        assertThat(table.notices()).singleElement().asString().endsWith("in.csv: it is a tape.");
        assertThat(refusal("A\n1\n", DEFAULTS.format(new Tape()))).hasMessageContaining("not of the format");
    }
}
