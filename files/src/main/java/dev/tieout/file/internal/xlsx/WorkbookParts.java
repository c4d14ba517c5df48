package dev.tieout.file.internal.xlsx;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.tieout.file.internal.csv.CsvGrid;
import dev.tieout.file.internal.read.FileRead;
import dev.tieout.table.TieoutException.Code;
import dev.tieout.table.internal.job.Heap;
import dev.tieout.table.internal.job.Job;
import dev.tieout.table.internal.text.Wording;
import java.io.IOException;
import java.io.InputStream;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.zip.CRC32;
import java.util.zip.ZipException;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipFile;
import org.apache.commons.compress.archivers.zip.ZipShort;

/** Unpacks a workbook's zip once before it is parsed. The parser checks no checksum, and trusts the stated sizes. */
final class WorkbookParts {
    /** A sheet's XML is streamed, and is several times the size of the table that it holds. */
    private static final int MOST_BYTES_PER_BYTE_HELD = 3;

    private static final int HIGHEST_COMPRESSION = 200;
    private static final long ALWAYS_UNPACKED = 100L << 20;

    /** A shared text has four tags, and its String takes 48 bytes beside its characters. */
    private static final int BYTES_PER_TAG = 12;

    private static final int NAME_LENGTH_IN_LOCAL_HEADER = 26;
    private static final int NAME_IN_LOCAL_HEADER = 30;
    private static final String END_RECORD = "PK\5\6";
    private static final int END_RECORD_BYTES = 22;
    private static final int COUNT_IN_END_RECORD = 10;
    private static final int LARGEST_SHORT = 0xFFFF;

    private final byte[] chunk = new byte[1 << 16];
    private final FileRead reading;
    private final Job job;
    private final long limit;
    private long unpacked;

    private WorkbookParts(long fileSize, FileRead reading, Job job) {
        this.reading = reading;
        this.job = job;
        this.limit = Math.max(ALWAYS_UNPACKED, HIGHEST_COMPRESSION * fileSize);
    }

    /** Refuses a workbook that is damaged or too large. */
    static void check(Path file, FileRead reading, Job job) throws IOException {
        WorkbookParts checker = new WorkbookParts(Files.size(file), reading, job);
        try (ZipFile zip = ZipFile.builder().setPath(file).get();
                RandomAccessFile raw = new RandomAccessFile(file.toFile(), "r")) {
            List<ZipArchiveEntry> parts = Collections.list(zip.getEntries());
            checkDirectory(parts, raw);
            for (ZipArchiveEntry part : parts) {
                try (InputStream in = zip.getInputStream(part)) {
                    checker.unpack(part, in);
                }
            }
        }
    }

    /** No checksum covers the list of parts, and with the styles lost from it every date would read as a number. */
    private static void checkDirectory(List<ZipArchiveEntry> parts, RandomAccessFile raw) throws IOException {
        int tailLength = (int) Math.min(raw.length(), END_RECORD_BYTES + LARGEST_SHORT);
        String tail = read(raw, raw.length() - tailLength, tailLength);
        int end = tail.lastIndexOf(END_RECORD, tailLength - END_RECORD_BYTES);
        int count = ZipShort.getValue(tail.getBytes(ISO_8859_1), end + COUNT_IN_END_RECORD);
        if (count != LARGEST_SHORT && count != parts.size()) {
            throw new ZipException("its list of parts is damaged");
        }
        for (ZipArchiveEntry part : parts) {
            String listed = new String(part.getRawName(), ISO_8859_1);
            raw.seek(part.getLocalHeaderOffset() + NAME_LENGTH_IN_LOCAL_HEADER);
            int length = Short.toUnsignedInt(Short.reverseBytes(raw.readShort()));
            String own = read(raw, part.getLocalHeaderOffset() + NAME_IN_LOCAL_HEADER, length);
            if (!own.replace('\\', '/').equals(listed.replace('\\', '/'))) {
                throw new ZipException("the name of " + part.getName() + " is damaged");
            }
        }
    }

    private static String read(RandomAccessFile raw, long offset, int length) throws IOException {
        byte[] bytes = new byte[length];
        raw.seek(offset);
        raw.readFully(bytes);
        return new String(bytes, ISO_8859_1);
    }

    private void unpack(ZipArchiveEntry part, InputStream in) throws IOException {
        boolean held = isNamed(part, "sharedstrings") || isNamed(part, "style");
        boolean parsed = held || isNamed(part, "worksheets/sheet");
        CRC32 checksum = new CRC32();
        long bytesOfItem = 0;

        for (int count = in.readNBytes(chunk, 0, chunk.length);
                count > 0;
                count = in.readNBytes(chunk, 0, chunk.length)) {
            job.checkpoint();
            checksum.update(chunk, 0, count);
            unpacked += count;
            requireAllowed(unpacked);
            if (parsed) {
                // The parser keeps all shared texts and styles, and of a sheet one row at a time.
                String xml = new String(chunk, 0, count, ISO_8859_1);
                Heap.reserve(
                        held
                                ? count
                                        + BYTES_PER_TAG
                                                * xml.chars()
                                                        .filter(c -> c == '<')
                                                        .count()
                                : 0);
                bytesOfItem = xml.contains(held ? "si>" : "row>") ? 0 : bytesOfItem + count;
                Heap.require(CsvGrid.BYTES_PER_BYTE_OF_A_ROW * bytesOfItem);
            }
        }
        if (checksum.getValue() != part.getCrc()) {
            throw new ZipException(part.getName() + " is damaged and fails its checksum");
        }
    }

    private void requireAllowed(long bytes) {
        Heap.require(bytes / MOST_BYTES_PER_BYTE_HELD);
        if (bytes > limit) {
            throw reading.error(
                    Code.LIMIT_EXCEEDED,
                    "it unpacks to more than the " + Wording.bytes(limit) + " allowed for a workbook of its size."
                            + " Save it as CSV, or load it into a database and run WarehouseReconciliation there.");
        }
    }

    private static boolean isNamed(ZipArchiveEntry part, String word) {
        return part.getName().toLowerCase(Locale.ROOT).contains(word);
    }
}
