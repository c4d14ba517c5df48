package dev.tieout.cli;

import static java.util.Objects.requireNonNullElse;

import dev.tieout.file.internal.AtomicFile;
import dev.tieout.store.Definitions;
import dev.tieout.table.TieoutException;
import dev.tieout.table.TieoutException.Code;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.function.Function;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.BOMInputStream;

/** Reads SQL and configuration files. */
final class TextFiles {
    private static final int LARGEST = 8 << 20;

    private TextFiles() {}

    /** Reads UTF-8, or UTF-16 behind a byte-order mark. Other bytes are refused, since they could change a literal. */
    static String read(Path file) {
        try (BOMInputStream in = BOMInputStream.builder()
                .setInputStream(Files.newInputStream(file))
                .setByteOrderMarks(ByteOrderMark.UTF_8, ByteOrderMark.UTF_16LE, ByteOrderMark.UTF_16BE)
                .get()) {
            Charset charset = Charset.forName(requireNonNullElse(in.getBOMCharsetName(), "UTF-8"));
            byte[] bytes = in.readNBytes(LARGEST + 1);
            if (bytes.length > LARGEST) {
                throw new TieoutException(
                        Code.LIMIT_EXCEEDED,
                        file + " is too large: SQL may be 1 MB at most, and rules or checks 8 MB.");
            }
            return charset.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
        } catch (CharacterCodingException e) {
            throw new TieoutException(
                    Code.FILE_ERROR, "Cannot read " + file + ": it is not UTF-8 text. Save it again as UTF-8.", e);
        } catch (IOException e) {
            throw AtomicFile.failure("read", file, e);
        }
    }

    /** Reads a definition from a file, as JSON if its name ends in .json and as YAML otherwise. */
    static <T> T define(Path file, Function<Definitions, T> kind) {
        String text = read(file);
        try {
            return kind.apply(
                    file.toString().toLowerCase(Locale.ROOT).endsWith(".json")
                            ? Definitions.fromJson(text)
                            : Definitions.fromYaml(text));
        } catch (TieoutException e) {
            throw new TieoutException(e.code(), file + ": " + e.getMessage(), e);
        }
    }
}
