package dev.tieout.file.internal.read;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.CharacterCodingException;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class CheckedUtf8Test {
    @Property(tries = 3000, seed = "25")
    void acceptsWhatTheDecoderAccepts(@ForAll long seed) throws IOException {
        Random random = new Random(seed);
        ByteArrayOutputStream text = new ByteArrayOutputStream();
        for (int parts = random.nextInt(6); parts > 0; parts--) {
            byte[] letter =
                    List.of("é", "€", "\uD83D\uDE00").get(random.nextInt(3)).getBytes(UTF_8);
            int cut = random.nextInt(8) == 0 ? random.nextInt(letter.length) : 0;
            text.write(letter, 0, cut);
            text.writeBytes("a"
                    .repeat(random.nextInt(random.nextInt(4) == 0 ? 5000 : 34))
                    .getBytes(UTF_8));
            text.write(letter, cut, random.nextInt(12) == 0 ? 1 : letter.length - cut);
        }
        byte[] bytes = text.toByteArray();
        boolean valid = Arrays.equals(new String(bytes, UTF_8).getBytes(UTF_8), bytes);

        assertThat(passes(bytes, random.nextInt(1, random.nextBoolean() ? 40 : 20_000)))
                .isEqualTo(valid);
    }

    private static boolean passes(byte[] bytes, int bytesOfARead) throws IOException {
        try (InputStream in = new CheckedUtf8(new ByteArrayInputStream(bytes))) {
            byte[] read = new byte[bytes.length + bytesOfARead];
            int at = 0;
            for (int count = 0; count >= 0; count = in.read(read, at, bytesOfARead)) {
                at += count;
            }
            assertThat(Arrays.copyOf(read, at)).isEqualTo(bytes);
            return true;
        } catch (CharacterCodingException e) {
            return false;
        }
    }
}
