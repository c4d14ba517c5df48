package dev.tieout.table.internal.text;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import dev.tieout.table.ColumnType;
import dev.tieout.table.RunOptions;
import dev.tieout.table.Table;
import dev.tieout.table.TieoutException.Code;
import dev.tieout.table.internal.job.Job;
import java.lang.reflect.Method;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Timeout(value = 20, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class UserPatternTest {
    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            (?i)[a-z\\x{C0}-\\x{FFFF}]+   ; 12 ÉCOLEᲀ 3 ; ÉCOLEᲀ
            (?i)[^a-z\\x{100}-\\x{FFFF}]+ ; aBᲀ12K      ; 12
            (?i)[]ᲀ-ᲈ[:lower:]\\d-]+      ; ?]Aᲂ1-?     ; ]Aᲂ1-
            (?i)aᲀ+b                      ; xAᲀᲀB       ; AᲀᲀB
            (?i:\\x{1C81}a)b              ; ᲁAB ᲁAb     ; ᲁAb
            (?i)\\Qa.ᲀ\\E                 ; AxᲀA.ᲀ      ; A.ᲀ
            (?:(?i)a)[b\\x{1C80}]         ; AB Ab       ; Ab
            (?i)в.                        ; 1ᲀ Вᲀ       ; Вᲀ
            (?P<n>a{2})\\{x{,             ; aa{x{,      ; aa
            """)
    void aPatternThatIgnoresCaseEnds(String pattern, String text, String found) {
        assertThat(extracted(pattern, text)).isEqualTo(found);
    }

    @Test
    void everyCharacterCanBeFolded() throws ReflectiveOperationException {
        // A later JDK or RE2/J may add letters whose cases never lead back to them.
        Method fold = Class.forName("com.google.re2j.Unicode").getDeclaredMethod("simpleFold", int.class);
        fold.setAccessible(true);
        for (int character = 0; character <= 0x1FFFF; character++) {
            int other = (int) fold.invoke(null, character);
            for (int step = 0; step < 5 && other != character; step++) {
                other = (int) fold.invoke(null, other);
            }
            if (other != character) {
                assertThat(character).isBetween(0x1C80, 0x1C88);
            }
        }
    }

    @Test
    void aPatternPastALimitIsRefused() {
        Map.of(
                        "((a{1000}){1000}){1000}",
                        "larger than the limit of 20,000",
                        "(?:[)]{1000}x){2,1000}",
                        "larger than the limit of 20,000",
                        "a{1000}".repeat(21),
                        "larger than the limit of 20,000",
                        "(?i)" + "[b-\\x{FFFF}]".repeat(100),
                        "larger than the limit of 20,000",
                        "(".repeat(20_000) + ")".repeat(20_000),
                        "longer than the limit of 20,000",
                        "(?:".repeat(101) + ")".repeat(101),
                        "deeper than the limit of 100",
                        "(a)".repeat(201),
                        "limit of 200 groups")
                .forEach((pattern, message) -> assertThatThrownBy(() -> extracted(pattern, "a"))
                        .hasFieldOrPropertyWithValue("code", Code.LIMIT_EXCEEDED)
                        .hasMessageContaining(message));
    }

    @Test
    void theScannerChangesNoPatternsMeaning() {
        List<String> parts = List.of(
                "a",
                "B",
                "k",
                "[",
                "[^",
                "]",
                "-",
                "(",
                ")",
                "(?i)",
                "(?-i)",
                "(?i:",
                "{2}",
                "{",
                "*",
                "|",
                "\\",
                "\\Q",
                "\\E",
                "\\d",
                "\\pL",
                "[:upper:]",
                "\\x41",
                "\\101",
                "@");
        Random random = new Random(15);
        for (int i = 0; i < 20_000; i++) {
            String pattern = "(?i)"
                    + random.ints(1 + random.nextInt(7), 0, parts.size())
                            .mapToObj(parts::get)
                            .collect(Collectors.joining());
            // An unassigned character stands in for the one that RE2/J cannot fold.
            assertThat(outcome(() -> UserPattern.compile(pattern.replace('@', 'ᲀ'), 0, Job.start())::matches, 'ᲀ'))
                    .as(pattern)
                    .isEqualTo(outcome(() -> Pattern.compile(pattern.replace('@', '\u1C4B'))::matches, '\u1C4B'));
        }
    }

    private static List<String> outcome(Supplier<Predicate<String>> compile, char letter) {
        try {
            Predicate<String> pattern = compile.get();
            return Stream.of("", "a", "A", "b", "K", "1", "-", "]", "@", "a@", "@A", "aa", "{")
                    .filter(text -> pattern.test(text.replace('@', letter)))
                    .toList();
        } catch (PatternSyntaxException e) {
            return List.of("invalid");
        }
    }

    @Test
    void aLongSearchObeysTheDeadline() {
        Job job = Job.start(RunOptions.defaults().withTimeout(Duration.ofMillis(100)));
        assertThatThrownBy(() -> UserPattern.compile("(?:.*a){1000}b", 0, job).matches("a".repeat(16_000_000)))
                .hasFieldOrPropertyWithValue("code", Code.TIMED_OUT);
    }

    private static @Nullable Object extracted(String pattern, String text) {
        return Table.builder()
                .column("T", ColumnType.TEXT)
                .row(text)
                .build()
                .withExtracted("X", "T", pattern)
                .value(0, "X");
    }
}
