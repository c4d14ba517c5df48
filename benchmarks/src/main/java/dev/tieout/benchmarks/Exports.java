package dev.tieout.benchmarks;

import dev.tieout.file.TableFile;
import dev.tieout.table.ColumnType;
import dev.tieout.table.Table;
import dev.tieout.table.internal.column.Column;
import dev.tieout.table.internal.column.ColumnTable;
import dev.tieout.table.internal.column.TextBuilder;
import dev.tieout.table.internal.column.WordBuilder;
import dev.tieout.table.internal.column.WordColumn;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.IntFunction;
import java.util.function.IntToLongFunction;

/**
 * Two sides of an ordinary export: {@link Invoices}, with names that need quotes, a memo that mentions the invoice, and
 * further columns. 95% of the rows agree in every column. A million rows of twelve columns are about 150 MB as CSV.
 */
record Exports(ColumnTable left, ColumnTable right) {
    private static final List<String> NAMES = List.of(
            "InvoiceNumber",
            "Customer",
            "InvoiceDate",
            "GrossAmount",
            "Memo",
            "TaxAmount",
            "PostedAt",
            "Currency",
            "Account",
            "Quantity",
            "Status",
            "PurchaseOrder");
    private static final List<String> FIRMS = List.of(
            "Northwind Traders %s",
            "Harbour & Sons %s, Ltd",
            "Müller Söhne %s GmbH",
            "Acme Supplies %s, Inc.",
            "The \"Blue Door\" %s",
            "Conceição %s, Lda",
            "Fairview Foods %s",
            "Lakeside Freight %s");
    private static final List<String> MEMOS =
            List.of("Payment of %s", "Invoice %s, thank you", "Goods as per %s", "Transfer ref %s net 30");
    private static final List<String> CURRENCIES = List.of("EUR", "EUR", "USD", "GBP");
    private static final List<String> STATUSES = List.of("Posted", "Paid", "Open", "Overdue");
    private static final int CUSTOMERS = 10_000;
    private static final int SECONDS_A_DAY = 86_400;

    /** Returns both sides, with five columns or more. Those past the twelfth are codes, amounts, counts and dates. */
    static Exports of(int rows, int columns) {
        Invoices invoices = Invoices.of(rows, CUSTOMERS);
        return new Exports(new Side(invoices.left()).table(columns), new Side(invoices.right()).table(columns));
    }

    /** Returns the types that the peers are told. */
    static List<String> sqlTypes(int columns) {
        return of(1, columns).left.columns().stream()
                .map(column -> switch (column.type()) {
                    case NUMBER -> ((WordColumn) column).scale() == 0 ? "BIGINT" : "DECIMAL(18,2)";
                    case DATE -> "DATE";
                    case TIMESTAMP_NTZ -> "TIMESTAMP";
                    default -> "VARCHAR";
                })
                .toList();
    }

    /** Writes left.csv and right.csv, and returns their folder. */
    static Path files(int rows, int columns) throws IOException {
        Path folder = Benchmarks.scratch().resolve("export-" + rows + "-" + columns);
        if (!Files.exists(folder.resolve("right.csv"))) {
            Files.createDirectories(folder);
            Exports exports = of(rows, columns);
            TableFile.write(exports.left, folder.resolve("left.csv"));
            TableFile.write(exports.right, folder.resolve("right.csv"));
        }
        return folder;
    }

    /** Writes the left side with semicolons, decimal commas and dates such as 31.01.2026, and returns the file. */
    static Path continentalFile(int rows, int columns) throws IOException {
        Path folder = files(rows, columns);
        Path file = folder.resolve("continental.csv");
        if (!Files.exists(file)) {
            Table read = TableFile.read(folder.resolve("left.csv"));
            ColumnTable table = ColumnTable.of(read);
            Path part = folder.resolve("continental.part");
            try (Writer out = Files.newBufferedWriter(part)) {
                out.write(String.join(";", table.columnNames()) + "\n");
                for (int row = 0; row < rows; row++) {
                    for (int i = 0; i < columns; i++) {
                        out.append(continental(table.column(i), row)).append(i + 1 < columns ? ';' : '\n');
                    }
                }
            }
            Files.move(part, file);
        }
        return file;
    }

    private static String continental(Column column, int row) {
        String cell = column.text(row);
        if (cell == null) {
            return "";
        }
        return switch (column.type()) {
            case NUMBER -> cell.replace('.', ',');
            case DATE, TIMESTAMP_NTZ ->
                cell.substring(8, 10) + "." + cell.substring(5, 7) + "." + cell.substring(0, 4)
                        + cell.substring(10).replace('T', ' ');
            default -> cell.contains("\"") || cell.contains(",") ? '"' + cell.replace("\"", "\"\"") + '"' : cell;
        };
    }

    /** Derives each cell from its row's invoice, so that the sides agree where their invoices do. */
    private static final class Side {
        private final ColumnTable invoices;
        private final int rows;
        private final long[] days;
        private final long[] cents;
        private final int[] serials;

        Side(ColumnTable invoices) {
            this.invoices = invoices;
            rows = invoices.rowCount();
            days = ((WordColumn) invoices.column(2)).longs();
            cents = ((WordColumn) invoices.column(3)).longs();
            serials = new int[rows];
            for (int row = 0; row < rows; row++) {
                String number = cell(0, row);
                serials[row] = Integer.parseInt(number.substring(number.indexOf('/') + 1));
            }
        }

        ColumnTable table(int columns) {
            List<String> names = new ArrayList<>();
            List<Column> cells = new ArrayList<>();
            for (int i = 0; i < columns; i++) {
                names.add(i < NAMES.size() ? NAMES.get(i) : "Field" + (i + 1));
                cells.add(column(i));
            }
            return new ColumnTable(names, cells);
        }

        private Column column(int i) {
            return switch (i) {
                case 0, 2, 3 -> invoices.column(i);
                case 1 -> text(row -> firm(cell(1, row).substring("CUST-".length())));
                case 4 -> text(row -> MEMOS.get(pick(row, i, MEMOS.size())).replace("%s", cell(0, row)));
                case 5 -> words(ColumnType.NUMBER, 2, row -> (cents[row] * 38 + 119) / 238);
                case 6 ->
                    words(ColumnType.TIMESTAMP_NTZ, 0, row -> days[row] * SECONDS_A_DAY + pick(row, i, SECONDS_A_DAY));
                case 7 -> text(row -> CURRENCIES.get(pick(row, i, CURRENCIES.size())));
                case 8 -> text(row -> "AR-" + (4100 + pick(row, i, 200)));
                case 9 -> words(ColumnType.NUMBER, 0, row -> 1 + pick(row, i, 250));
                case 10 -> text(row -> STATUSES.get(pick(row, i, STATUSES.size())));
                case 11 -> text(row -> pick(row, i, 10) < 3 ? "" : "PO-" + (100_000 + pick(row, -i, 900_000)));
                default -> furtherColumn(i);
            };
        }

        private Column furtherColumn(int i) {
            return switch (i % 4) {
                case 0 -> text(row -> pick(row, i, 10) == 0 ? "" : "C" + pick(row, -i, 5000) + "X");
                case 1 -> words(ColumnType.NUMBER, 2, row -> pick(row, i, 1_000_000) - 100_000);
                case 2 -> words(ColumnType.NUMBER, 0, row -> pick(row, i, 10_000));
                default -> words(ColumnType.DATE, 0, row -> days[row] + pick(row, i, 90));
            };
        }

        private static String firm(String digits) {
            return FIRMS.get(Integer.parseInt(digits) % FIRMS.size()).replace("%s", digits);
        }

        private String cell(int column, int row) {
            return String.valueOf(invoices.column(column).text(row));
        }

        private int pick(int row, int column, int bound) {
            return new SplittableRandom(1000L * serials[row] + column).nextInt(bound);
        }

        private Column text(IntFunction<String> cell) {
            TextBuilder column = new TextBuilder(rows);
            for (int row = 0; row < rows; row++) {
                String text = cell.apply(row);
                if (text.isEmpty()) {
                    column.addNull();
                } else {
                    column.addString(text);
                }
            }
            return column.build();
        }

        private Column words(ColumnType type, int scale, IntToLongFunction cell) {
            WordBuilder column = new WordBuilder(type, rows, scale);
            for (int row = 0; row < rows; row++) {
                column.addScaled(cell.applyAsLong(row), scale);
            }
            return column.build();
        }
    }
}
