package dev.tieout.file.internal.read;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tieout.file.FileContent;
import dev.tieout.file.FileInput;
import dev.tieout.file.FileKind;
import dev.tieout.file.ReadOptions;
import dev.tieout.file.TableFormat;
import dev.tieout.file.internal.ColumnNotes;
import dev.tieout.table.TieoutException;
import dev.tieout.table.TieoutException.Code;
import dev.tieout.table.internal.job.Heap;
import dev.tieout.table.internal.job.Job;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One read of one file: its options, and the notices and errors that name it. */
public final class FileRead implements FileInput {
    private static final int LONGEST_QUOTE = 80;
    private static final int START_BYTES = 1 << 13;

    private final String name;
    private final Path path;
    private final ReadOptions options;
    private final ColumnNotes notes;
    private final Job job;
    private final int threads;
    private final PendingDigest digest;
    private final String start;
    private final FileKind kind;
    private final List<String> notices = new ArrayList<>();
    private FileText text;
    private @Nullable String sheet;
    private String origin;

    public FileRead(String name, Path path, ReadOptions options, ColumnNotes notes, Job job, int threads)
            throws IOException {
        this.notes = notes;
        this.name = name;
        this.origin = name;
        this.path = path;
        this.options = options;
        this.job = job;
        this.threads = threads;
        this.digest = new PendingDigest(path, options, job);
        try (InputStream in = open()) {
            byte[] bytes = in.readNBytes(START_BYTES);
            this.text = FileText.of(path, bytes, options);
            this.start = text.hasByteOrderMark()
                    ? new String(bytes, text.charset()).replace("\uFEFF", "")
                    : new String(bytes, StandardCharsets.ISO_8859_1);
        }
        this.kind = FileKind.of(start);
    }

    private FileRead(FileRead other) {
        name = other.name;
        path = other.path;
        options = other.options;
        notes = other.notes;
        job = other.job;
        threads = other.threads;
        digest = other.digest;
        start = other.start;
        kind = other.kind;
        text = other.text;
        sheet = other.sheet;
        origin = other.origin;
    }

    /** Returns the same read with an empty list of notices, for work on another thread. */
    public FileRead withOwnNotices() {
        return new FileRead(this);
    }

    FileContent readWith(TableFormat format) throws IOException {
        while (true) {
            try {
                return Heap.guard(() -> format.read(this));
            } catch (CharacterCodingException e) {
                notices.clear();
                text = text.detected(this);
            }
        }
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public String start() {
        return start;
    }

    @Override
    public FileKind kind() {
        return kind;
    }

    @Override
    public ReadOptions options() {
        return options;
    }

    @Override
    public InputStream open() throws IOException {
        return Files.newInputStream(path);
    }

    @Override
    public Reader openText() throws IOException {
        return new InputStreamReader(openUtf8(), UTF_8);
    }

    public InputStream openUtf8() throws IOException {
        return text.open();
    }

    @Override
    public void checkpoint() {
        job.checkpoint();
    }

    public Path path() {
        return path;
    }

    public ColumnNotes notes() {
        return notes;
    }

    public Job job() {
        return job;
    }

    /** Returns this file's share of the job's threads. */
    public int threads() {
        return threads;
    }

    public PendingDigest digest() {
        return digest;
    }

    public List<String> notices() {
        return notices;
    }

    public @Nullable String sheet() {
        return sheet;
    }

    public void enterSheet(String sheetName) {
        sheet = sheetName;
        origin += ", sheet " + quote(sheetName);
    }

    @Override
    public void notice(String what) {
        notices.add(origin + ": " + what);
    }

    @Override
    public TieoutException error(Code code, String what) {
        return new TieoutException(code, origin + ": " + what);
    }

    public TieoutException error(Code code, int row, String what) {
        return new TieoutException(code, origin + ", row " + row + ": " + what);
    }

    public TieoutException error(Code code, int row, String column, String what) {
        return new TieoutException(code, origin + ", row " + row + ", column " + quote(column) + ": " + what);
    }

    /** Returns "row 7", or "row 7 and 2 more". */
    public static String rows(int count, int first) {
        return "row " + first + (count > 1 ? " and " + (count - 1) + " more" : "");
    }

    /** Quotes a file's text for a message: short, on one line, and with nothing that a terminal would obey. */
    public static String quote(String text) {
        String shown = text.length() > LONGEST_QUOTE ? text.substring(0, LONGEST_QUOTE) + "..." : text;
        return '"' + shown.replaceAll("\\p{Cc}", " ") + '"';
    }
}
