package dev.tieout.store.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tieout.table.internal.spec.Require;
import java.util.zip.CRC32C;

/**
 * A row's checksum is that of its content, exclusive-or that of its key. Content under another row's key therefore does
 * not fit, and a migration can add the key without reading the content.
 */
final class Checksum {
    private Checksum() {}

    static long ofBytes(byte[]... parts) {
        CRC32C checksum = new CRC32C();
        for (byte[] part : parts) {
            checksum.update(part);
        }
        return checksum.getValue();
    }

    /** Takes texts and whole numbers, each followed by a zero byte, which none of them holds. */
    static long ofFields(Object... fields) {
        StringBuilder text = new StringBuilder();
        for (Object field : fields) {
            text.append(field).append('\0');
        }
        return ofBytes(text.toString().getBytes(UTF_8));
    }

    /** Returns the checksum of a row whose content is one text. */
    static long ofText(String content, Object... key) {
        return ofFields(content) ^ ofFields(key);
    }

    static void require(long stored, long computed, String what) {
        Require.that(stored == computed, what + " does not fit its checksum.");
    }
}
