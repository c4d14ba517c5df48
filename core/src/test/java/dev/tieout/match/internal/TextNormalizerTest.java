package dev.tieout.match.internal;

import static dev.tieout.table.Samples.cells;
import static dev.tieout.table.Samples.column;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tieout.match.Ignore;
import dev.tieout.table.internal.column.Column;
import dev.tieout.table.internal.column.TextColumn;
import dev.tieout.table.internal.job.Job;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TextNormalizerTest {
    private static List<Object> normalized(Set<Ignore> ignored, Column texts) {
        return cells(new TextNormalizer(ignored).normalize((TextColumn) texts, Job.start()));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            value = {
                "CASE; Ab-Ç d𐐀z; ab-ç d𐐨z",
                "CASE; Iıİiςσ; iiiiσσ",
                "SPACES; a b\tc\u00a0d\u2003é f\u0080g; abcdéf\u0080g",
                "PUNCTUATION; a+b_c-d(e)f«g»h.i~j–k$l€ m; abcdefghijk$l€ m",
                "LEADING_ZEROS; INV-007/00; INV-7/0",
                "LEADING_ZEROS; 100 09 010; 100 9 10",
                "LEADING_ZEROS; 1.05 2,007 00.5; 1.05 2,007 0.5",
                "LEADING_ZEROS; .05 a.05 0a 1-05 0: 0/; .5 a.5 0a 1-5 0: 0/",
                "LEADING_ZEROS PUNCTUATION SPACES; 0-0 7-01; 701"
            })
    void onlyWhatIsNamedIsIgnored(String names, String text, String expected) {
        Set<Ignore> ignored =
                Arrays.stream(names.split(" ", -1)).map(Ignore::valueOf).collect(Collectors.toSet());

        assertThat(normalized(ignored, column(null, text, ""))).containsExactly(null, expected, "");
    }

    @Test
    void aLastZeroStaysWhateverTheRowBeforeHeld() {
        assertThat(normalized(Set.of(Ignore.LEADING_ZEROS), column("a11", "a0")))
                .containsExactly("a11", "a0");
    }

    @Test
    void longTextsAndManyRowsKeepTheirPlaces() {
        List<String> texts = IntStream.rangeClosed(0, Job.BLOCK)
                .mapToObj(row -> "R" + row + (row % 9000 == 0 ? "É".repeat(row / 90) : ""))
                .toList();

        assertThat(normalized(Set.of(Ignore.CASE), column(texts.toArray())))
                .isEqualTo(texts.stream()
                        .map(text -> text.toLowerCase(Locale.ROOT))
                        .toList());
        assertThat(normalized(Set.of(Ignore.CASE), column())).isEmpty();
    }
}
