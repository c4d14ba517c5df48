package dev.tieout.file;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tieout.table.TieoutException;
import dev.tieout.testing.Jvm;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipArchiveOutputStream;
import org.junit.jupiter.api.Test;

/** Reads files that are too large in a JVM of its own. */
class SmallHeapTest extends FileFixture {
    public static void main(String[] files) {
        for (String file : files) {
            try {
                System.out.println("read " + TableFile.read(Path.of(file)).rowCount());
            } catch (TieoutException e) {
                System.out.println(e.code() + " " + e.getMessage());
            }
        }
    }

    @Test
    void whatTheHeapCannotHoldIsRefused() throws Exception {
        Path huge = folder.resolve("huge.csv");
        try (RandomAccessFile sparse = new RandomAccessFile(huge.toFile(), "rw")) {
            sparse.setLength(3L << 30);
        }
        Path dense = file("a,b,c,d\n" + "1,2,3,4\n".repeat(8_000_000));
        String[] files = Stream.of(bomb("honest.xlsx", 3L << 30), bomb("lying.xlsx", 1000), huge, dense)
                .map(Path::toString)
                .toArray(String[]::new);
        Process process = Jvm.running(getClass(), List.of("-Xmx256m", "-XX:+ExitOnOutOfMemoryError"), files)
                .start();
        assertThat(new String(process.getInputStream().readAllBytes(), UTF_8).lines())
                .hasSize(4)
                .allSatisfy(line ->
                        assertThat(line).startsWith("LIMIT_EXCEEDED " + folder).contains("WarehouseReconciliation"));
        assertThat(process.waitFor()).isZero();
    }

    /** A sheet of 3 GB of spaces: one deflated megabyte, repeated. */
    private Path bomb(String name, long statedSize) throws IOException {
        Deflater deflater = new Deflater(Deflater.BEST_COMPRESSION, true);
        deflater.setInput(" ".repeat(1 << 20).getBytes(UTF_8));
        byte[] block = new byte[1 << 16];
        int length = deflater.deflate(block, 0, block.length, Deflater.FULL_FLUSH);
        deflater.end();
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        for (int i = 0; i < 3 << 10; i++) {
            packed.write(block, 0, length);
        }
        packed.write(new byte[] {3, 0});
        ZipArchiveEntry entry = new ZipArchiveEntry("xl/worksheets/sheet1.xml");
        entry.setMethod(ZipEntry.DEFLATED);
        entry.setSize(statedSize);
        entry.setCompressedSize(packed.size());
        entry.setCrc(0);
        try (OutputStream out = Files.newOutputStream(folder.resolve(name));
                ZipArchiveOutputStream zip = new ZipArchiveOutputStream(out)) {
            zip.addRawArchiveEntry(entry, new ByteArrayInputStream(packed.toByteArray()));
        }
        return folder.resolve(name);
    }
}
