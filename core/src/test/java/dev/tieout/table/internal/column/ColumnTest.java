package dev.tieout.table.internal.column;

import static dev.tieout.table.Samples.cells;
import static dev.tieout.table.Samples.column;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tieout.table.ColumnType;
import dev.tieout.table.Samples;
import dev.tieout.table.internal.job.Job;
import dev.tieout.table.internal.rows.IntList;
import dev.tieout.table.internal.rows.Rows;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

/** Columns of every type against plain lists. */
class ColumnTest {
    @Property(tries = 150, seed = "20")
    void joiningAndTakingKeepEveryCell(@ForAll ColumnType type, @ForAll long seed) {
        Random random = new Random(seed);
        List<List<Object>> parts = Stream.generate(() -> Samples.random(type, random.nextInt(40), random))
                .limit(3)
                .toList();
        List<Object> all =
                parts.stream().flatMap(List::stream).map(Samples::plain).toList();

        Column joined =
                Column.concat(parts.stream().map(part -> grown(type, part)).toList());
        int[] rows = random.ints(30, -1, all.size()).toArray();

        assertThat(cells(joined)).isEqualTo(all);
        assertThat(joined.hasValues()).isEqualTo(all.stream().anyMatch(Objects::nonNull));
        assertThat(cells(joined.take(rows)))
                .isEqualTo(Arrays.stream(rows)
                        .mapToObj(row -> row < 0 ? null : all.get(row))
                        .toList());
    }

    private static Column grown(ColumnType type, List<Object> values) {
        ColumnBuilder builder = ColumnBuilder.of(type, 0);
        values.forEach(builder::add);
        return builder.build();
    }

    /** Grouping meets two different cells only when their hashes collide, so that comparison is tested here. */
    @Property(tries = 150, seed = "21")
    void cellsDifferAndHashApartExactlyWhenTheirValuesDo(@ForAll ColumnType type, @ForAll long seed) {
        Random random = new Random(seed);
        Aligned sides = Aligned.sameType(
                Column.of(type, Samples.random(type, 12, random)), Column.of(type, Samples.random(type, 12, random)));
        requireSameVerdicts(sides.left(), sides.right());
    }

    @Property(seed = "22")
    void textsOfOneLengthDifferInAnyByte(@ForAll @IntRange(min = 1, max = 35) int length) {
        Column texts = column(IntStream.range(-1, length)
                .mapToObj(at -> at < 0 ? "x".repeat(length) : "x".repeat(at) + "y" + "x".repeat(length - at - 1))
                .toArray());
        requireSameVerdicts(texts, texts);
    }

    private static void requireSameVerdicts(Column left, Column right) {
        long[] leftHashes = hashes(left);
        long[] rightHashes = hashes(right);
        for (int row = 0; row < right.size(); row++) {
            int other = row;
            long[] pairs = IntStream.range(0, left.size())
                    .mapToLong(own -> RowPairs.pair(own, other))
                    .toArray();
            IntList different = new IntList();
            new RowPairs(3).findDifferent(left, right, pairs, 0, pairs.length, different::add);
            int[] unequal = Rows.where(left.size(), own -> !Objects.equals(left.value(own), right.value(other)));

            assertThat(different.toArray()).isEqualTo(unequal);
            assertThat(Rows.where(left.size(), own -> leftHashes[own] != rightHashes[other]))
                    .isEqualTo(unequal);
        }
    }

    private static long[] hashes(Column column) {
        int half = column.size() / 2;
        long[] first = new long[half];
        long[] second = new long[column.size() - half];
        column.hash(0, half, first);
        column.hash(half, column.size(), second);
        return LongStream.concat(Arrays.stream(first), Arrays.stream(second)).toArray();
    }

    @Property(tries = 60, seed = "23")
    @SuppressWarnings("unchecked")
    void rowsSortAndGroupByEachColumnInTurn(@ForAll ColumnType first, @ForAll ColumnType second, @ForAll long seed) {
        Random random = new Random(seed);
        int count = List.of(5, 30, 700).get(random.nextInt(3));
        List<Column> columns = Stream.of(first, second)
                .map(type -> Column.of(type, Samples.random(type, count, random)))
                .toList();
        List<List<Object>> values = columns.stream().map(Samples::cells).toList();
        BitSet descending = BitSet.valueOf(new long[] {random.nextInt(4)});
        Comparator<Object> ascending = Comparator.nullsLast((a, b) -> ((Comparable<Object>) a).compareTo(b));
        IntFunction<Comparator<Integer>> by =
                i -> Comparator.comparing(values.get(i)::get, descending.get(i) ? ascending.reversed() : ascending);
        List<List<Object>> keys = IntStream.range(0, count)
                .mapToObj(row ->
                        Arrays.asList(values.get(0).get(row), values.get(1).get(row)))
                .toList();
        List<List<Object>> distinct = keys.stream().distinct().toList();

        int[] groups = Grouping.leaders(columns, count, Job.start());
        int[] firstRows = Grouping.number(groups);

        assertThat(new RowOrder(columns, descending).sorted(count))
                .isEqualTo(IntStream.range(0, count)
                        .boxed()
                        .sorted(by.apply(0).thenComparing(by.apply(1)))
                        .mapToInt(row -> row)
                        .toArray());
        assertThat(groups).isEqualTo(keys.stream().mapToInt(distinct::indexOf).toArray());
        assertThat(firstRows)
                .isEqualTo(distinct.stream().mapToInt(keys::indexOf).toArray());
    }

    @Property(tries = 80, seed = "24")
    void eachGroupsTotalIsExactAndOtherRowsAreLeftOut(@ForAll long seed) {
        Random random = new Random(seed);
        List<Object> amounts = Samples.random(ColumnType.NUMBER, 30, random);
        int[] groups = random.ints(32, -1, 4).toArray();

        assertThat(cells(Numbers.totals((WordColumn) Column.of(ColumnType.NUMBER, amounts), groups, 2, 3)))
                .isEqualTo(IntStream.range(0, 3)
                        .mapToObj(group -> IntStream.range(0, 30)
                                .filter(row -> groups[2 + row] == group && amounts.get(row) != null)
                                .mapToObj(row -> (BigDecimal) amounts.get(row))
                                .reduce(BigDecimal.ZERO, BigDecimal::add)
                                .stripTrailingZeros())
                        .toList());
    }

    @Test
    void readersAddCellsWithoutAnObjectForEach() {
        WordBuilder numbers = new WordBuilder(ColumnType.NUMBER, 1);
        numbers.addLong(7);
        numbers.addScaled(125, 2);
        numbers.addScaled(1, 21);
        numbers.addLong(-1);
        TextBuilder texts = new TextBuilder(0);
        texts.addChars("..plain".toCharArray(), 2, 5);
        texts.addChars("..\u0080é".toCharArray(), 2, 2);
        texts.addChars("\u0080".toCharArray(), 0, 1);
        texts.addUtf8("..bytes..".getBytes(UTF_8), 2, 5);

        assertThat(cells(numbers.build())).map(Object::toString).containsExactly("7", "1.25", "1E-21", "-1");
        assertThat(cells(texts.build())).containsExactly("plain", "\u0080é", "\u0080", "bytes");
    }

    @Test
    void textsThatComeWithoutSpareBytesAreStillReadInWholeWords() {
        byte[] bytes = "abab".getBytes(UTF_8);
        byte[] target = new byte[2 + TextColumn.PADDING];

        TextColumn.copy(bytes, 1, target, 0, 2);

        assertThat(Grouping.leaders(
                        List.of(new TextColumn(bytes, new int[] {0, 2, 4}, 2, new BitSet())), 2, Job.start()))
                .containsExactly(0, 0);
        assertThat(target).startsWith('b', 'a');
    }
}
