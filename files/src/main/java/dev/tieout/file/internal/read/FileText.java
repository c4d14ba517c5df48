package dev.tieout.file.internal.read;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tieout.file.ReadOptions;
import dev.tieout.table.TieoutException.Code;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.io.input.ReaderInputStream;
import org.mozilla.universalchardet.UniversalDetector;

/** A text file in some charset, as checked UTF-8 without a byte-order mark. */
record FileText(Path file, Charset charset, boolean hasByteOrderMark) {

    private static final String WESTERN = "windows-1252";

    static FileText of(Path file, byte[] start, ReadOptions options) {
        String marked = UniversalDetector.detectCharsetFromBOM(start);
        return marked != null && Charset.isSupported(marked)
                ? new FileText(file, Charset.forName(marked), true)
                : new FileText(file, options.encoding().orElse(UTF_8), false);
    }

    /** Opens the text. Reading throws a CharacterCodingException at bytes that the charset does not have. */
    InputStream open() throws IOException {
        InputStream in = Files.newInputStream(file);
        if (hasByteOrderMark) {
            in.skipNBytes(charset.equals(UTF_8) ? 3 : charset.name().startsWith("UTF-16") ? 2 : 4);
        }
        return charset.equals(UTF_8)
                ? new CheckedUtf8(in)
                : ReaderInputStream.builder()
                        .setReader(new InputStreamReader(in, charset.newDecoder()))
                        .setCharset(UTF_8)
                        .get();
    }

    /**
     * Returns the same file under its detected charset, once UTF-8 has failed. The detector takes a few accents for
     * Russian or Chinese too often to be believed, so such a guess is only offered.
     */
    FileText detected(FileRead reading) throws IOException {
        if (hasByteOrderMark || reading.options().encoding().isPresent() || !charset.equals(UTF_8)) {
            throw reading.error(
                    Code.FILE_ERROR,
                    "it holds bytes that are not " + charset + " text. Save it again as UTF-8, or name its charset,"
                            + " as in " + OptionName.charset("windows-1250") + ".");
        }
        String guess = UniversalDetector.detectCharset(file);
        if (guess != null && !guess.equalsIgnoreCase(WESTERN)) {
            throw reading.error(
                    Code.AMBIGUOUS_FILE,
                    "it is not UTF-8. It may be " + guess + ": say so with " + OptionName.charset(guess)
                            + ". For Western European text use " + OptionName.charset(WESTERN) + ".");
        }
        reading.notice("it is not UTF-8 and was read as " + WESTERN + ". If letters look wrong, name its charset,"
                + " as in " + OptionName.charset("windows-1250") + ".");
        return new FileText(file, Charset.forName(WESTERN), false);
    }
}
