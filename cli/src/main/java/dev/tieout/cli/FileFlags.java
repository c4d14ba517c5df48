package dev.tieout.cli;

import dev.tieout.file.ReadOptions;
import dev.tieout.file.ReadResult;
import dev.tieout.file.TableFile;
import dev.tieout.table.ColumnType;
import dev.tieout.table.RunOptions;
import dev.tieout.table.Table;
import dev.tieout.table.TieoutException;
import dev.tieout.table.TieoutException.Code;
import dev.tieout.table.internal.spec.Require;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.function.BiFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import picocli.CommandLine.Option;

/** The flags that settle how files are read. A value that starts with "2:" is for the second file only. */
final class FileFlags {
    static final String HEADING = "%nReading files (start a value with 1: or 2: to apply it to that file only):%n";

    private static final Pattern FOR_ONE_FILE = Pattern.compile("(\\d{1,3}):(.+)");

    @Option(names = "--sheet", paramLabel = "NAME", description = "The sheet of a workbook.")
    private List<String> sheets = new ArrayList<>();

    @Option(
            names = "--header-row",
            paramLabel = "N",
            description = "The row with the column names, from 1; 0 for none.")
    private List<String> headerRows = new ArrayList<>();

    @Option(names = "--footer-rows", paramLabel = "N", description = "How many rows at the end to skip.")
    private List<String> footerRows = new ArrayList<>();

    @Option(
            names = "--column-type",
            paramLabel = "COLUMN=TYPE",
            description = "text, number, float, date, timestamp_ntz, timestamp_tz or boolean.")
    private List<String> columnTypes = new ArrayList<>();

    @Option(names = "--separator", paramLabel = "CHAR", description = "The separator of a CSV file, or tab.")
    private List<String> separators = new ArrayList<>();

    @Option(names = "--charset", paramLabel = "NAME", description = "The encoding of a CSV file, such as windows-1252.")
    private List<String> charsets = new ArrayList<>();

    @Option(names = "--decimal-mark", paramLabel = "CHAR", description = "A point or a comma.")
    private List<String> decimalMarks = new ArrayList<>();

    @Option(names = "--date-format", paramLabel = "PATTERN", description = "Such as dd/MM/yyyy.")
    private List<String> dateFormats = new ArrayList<>();

    /** Reads the files, and tells what was noticed in them. */
    List<Table> read(List<Path> files, boolean areEvidence, RunOptions options, Console console) {
        List<ReadResult> read = TableFile.loadAll(files, forFiles(files.size(), areEvidence), options);
        read.forEach(file -> file.notices().forEach(notice -> console.note("Note: " + notice)));
        return read.stream().map(ReadResult::table).toList();
    }

    /** Returns the options for each of so many files. Only a report or a close has any use for their digests. */
    List<ReadOptions> forFiles(int count, boolean areEvidence) {
        List<ReadOptions> options = new ArrayList<>(
                Collections.nCopies(count, count > 1 ? ReadOptions.defaults().shared() : ReadOptions.defaults()));
        options.replaceAll(file -> areEvidence ? file : file.withoutDigest());
        apply(options, "--sheet", sheets, ReadOptions::sheet);
        apply(options, "--header-row", headerRows, (file, value) -> file.headerRow(Integer.parseInt(value)));
        apply(options, "--footer-rows", footerRows, (file, value) -> file.footerRows(Integer.parseInt(value)));
        apply(options, "--column-type", columnTypes, FileFlags::withColumnType);
        apply(options, "--separator", separators, (file, value) -> file.separator(character(value)));
        apply(options, "--charset", charsets, (file, value) -> file.charset(Charset.forName(value)));
        apply(options, "--decimal-mark", decimalMarks, (file, value) -> file.decimalMark(character(value)));
        apply(options, "--date-format", dateFormats, ReadOptions::dateFormat);
        return options;
    }

    private static void apply(
            List<ReadOptions> options,
            String flag,
            List<String> values,
            BiFunction<ReadOptions, String, ReadOptions> setter) {
        for (String value : values) {
            Matcher scoped = FOR_ONE_FILE.matcher(value);
            try {
                if (scoped.matches()) {
                    int file = Integer.parseInt(scoped.group(1));
                    Require.that(
                            file >= 1 && file <= options.size(),
                            flag + " " + value + " is for file " + file + ", but there is no such file.");
                    options.set(file - 1, setter.apply(options.get(file - 1), scoped.group(2)));
                } else {
                    options.replaceAll(file -> setter.apply(file, value));
                }
            } catch (IllegalArgumentException e) {
                throw new TieoutException(
                        Code.INVALID_ARGUMENT, flag + " does not take '" + value + "'. See --help.", e);
            }
        }
    }

    private static ReadOptions withColumnType(ReadOptions options, String value) {
        int equals = value.lastIndexOf('=');
        Require.that(equals > 0, "--column-type takes COLUMN=TYPE, such as Ref=text.");
        return options.columnType(
                value.substring(0, equals),
                ColumnType.valueOf(value.substring(equals + 1).toUpperCase(Locale.ROOT)));
    }

    private static char character(String value) {
        if (value.equalsIgnoreCase("tab") || value.equals("\\t")) {
            return '\t';
        }
        Require.that(value.length() == 1, "'" + value + "' is not one character.");
        return value.charAt(0);
    }
}
