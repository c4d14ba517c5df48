package dev.tieout.table.internal.column;

import static dev.tieout.table.Samples.table;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tieout.table.internal.text.Names;
import dev.tieout.table.internal.text.Wording;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WordingTest {
    @ParameterizedTest
    @CsvSource({"0, 0 rows", "1, 1 row", "999, 999 rows", "1000, '1,000 rows'", "123456789, '123,456,789 rows'"})
    void countsHaveSeparatorsAndPlurals(long count, String text) {
        assertThat(Wording.count(count, "row")).isEqualTo(text);
    }

    @Test
    void textIsCutAndCannotSteerATerminal() {
        assertThat(Wording.printable("😀".repeat(72))).isEqualTo("😀".repeat(72));
        assertThat(Wording.printable("😀".repeat(73))).isEqualTo("😀".repeat(72) + "...");
        assertThat(Wording.printable("a\u001b[2J\n")).isEqualTo("a [2J ");
    }

    @Test
    void onlyTheLastColumnMayRunLong() {
        String text = "x".repeat(300);
        assertThat(table("A B", text, text).toString())
                .endsWith("\n" + "x".repeat(72) + "...  " + "x".repeat(288) + "...");
    }

    @Test
    void aGridSaysWhatItLeavesOut() {
        assertThat(table("N", IntStream.range(0, 1001).boxed().toArray()).toString())
                .hasLineCount(23)
                .endsWith("\n19\n(20 of 1,001 rows)");
        assertThat(table("N")).hasToString("N\n-\n(no rows)");
    }

    @ParameterizedTest
    @CsvSource({
        "'', ab, 2",
        "ab, '', 2",
        "Amount, Amont, 1",
        "Date, Gate, 1",
        "ab, ba, 2",
        "😀a, a, 1",
        "Ref, xRef, 1",
        "sitting, kitten, 3"
    })
    void editDistanceCountsCodePoints(String first, String second, int distance) {
        assertThat(Names.editDistance(first, second, () -> {})).isEqualTo(distance);
    }

    @Test
    void namesAreFoundOfferedAndKeptApart() {
        assertThat(Stream.of("a", "b", "B", "c").map(name -> Names.find(List.of("A", "B", "b", "C", "C"), name)))
                .containsExactly(0, 2, 1, -1);
        assertThat(Names.find(List.of("Ab", "aB"), "ab")).isEqualTo(-1);
        assertThat(Names.noSuchColumn(List.of(), "a\"b", "source1"))
                .isEqualTo("source1 has no column \"a\"\"b\". It has none.");
        assertThat(Names.didYouMean(List.of("amounts", "AMOUNT"), "amont")).isEqualTo(" Did you mean \"AMOUNT\"?");
        assertThat(Stream.of("Doc", "Dox", "Gros")
                        .map(name -> Names.didYouMean(List.of("Gross total", "Gross", "Document"), name)))
                .containsExactly(" Did you mean \"Document\"?", " Did you mean \"Gross\"?", " Did you mean \"Gross\"?");
        assertThatThrownBy(() -> Names.requireDistinctOutputs(List.of("A", "a", "B", "B")))
                .hasMessageStartingWith("The query gives two columns named \"B\".");
        Set<String> taken = new HashSet<>(Set.of("A"));
        assertThat(Stream.of("A", "A", "B").map(name -> Names.unused(name, taken)))
                .containsExactly("A_", "A__", "B");
    }
}
