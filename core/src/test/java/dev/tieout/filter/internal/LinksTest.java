package dev.tieout.filter.internal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tieout.filter.Criterion;
import dev.tieout.filter.Field;
import dev.tieout.filter.Operator;
import dev.tieout.table.ColumnType;
import dev.tieout.table.Table;
import dev.tieout.table.internal.column.ColumnTable;
import dev.tieout.table.internal.job.Job;
import dev.tieout.table.internal.rows.Rows;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class LinksTest {
    /** The oracle filters the cross product of the two tables, row by row. */
    @Property(seed = "7")
    void firstLinksAreThoseOfANestedLoop(@ForAll long seed) {
        Random random = new Random(seed);
        ColumnTable left = table(random, "1");
        ColumnTable right = table(random, "2");
        Criterion criterion = comparison(random, 0).and(criterion(random, 2));
        criterion = random.nextBoolean() ? criterion : criterion.or(criterion(random, 1));
        int leftCount = left.rowCount();
        int rightCount = right.rowCount();
        ColumnTable product = left.take(IntStream.range(0, leftCount * rightCount)
                .map(i -> i / rightCount)
                .toArray());
        for (String name : right.columnNames()) {
            product = product.with(
                    name,
                    right.column(name)
                            .take(IntStream.range(0, leftCount * rightCount)
                                    .map(i -> i % rightCount)
                                    .toArray()));
        }
        int[] expected = Rows.filled(leftCount + rightCount, -1);
        RowFilter.matching(criterion, product, "product", Job.start()).stream().forEach(i -> {
            int a = i / rightCount;
            int b = leftCount + i % rightCount;
            expected[a] = Math.max(expected[a], b);
            expected[b] = Math.max(expected[b], a);
        });
        assertThat(Links.first(criterion, left, right, (a, b) -> Integer.compare(b, a), Job.start()))
                .as("%s", criterion)
                .isEqualTo(expected);
    }

    private static ColumnTable table(Random random, String suffix) {
        Table.Builder table = Table.builder()
                .column("T" + suffix, ColumnType.TEXT)
                .column("N" + suffix, ColumnType.NUMBER)
                .column("F" + suffix, ColumnType.FLOAT);
        BigDecimal offset = random.nextInt(5) == 0 ? new BigDecimal("1E+30") : BigDecimal.ZERO;
        for (int rows = random.nextInt(40); rows > 0; rows--) {
            table.row(
                    random.nextInt(9) == 0
                            ? null
                            : Integer.toBinaryString(random.nextInt(24)).substring(1),
                    random.nextInt(9) == 0
                            ? null
                            : BigDecimal.valueOf(random.nextInt(30) - 10, random.nextInt(2))
                                    .add(random.nextBoolean() ? offset : BigDecimal.ZERO),
                    random.nextInt(5) == 0 ? Double.NaN : random.nextInt(4));
        }
        return ColumnTable.of(table.build());
    }

    private static Criterion criterion(Random random, int depth) {
        if (depth == 0 || random.nextInt(3) == 0) {
            return comparison(random, random.nextInt(4));
        }
        return random.nextBoolean()
                ? criterion(random, depth - 1).and(criterion(random, depth - 1))
                : criterion(random, depth - 1).or(criterion(random, depth - 1));
    }

    private static Criterion comparison(Random random, int kind) {
        String column = List.of("T", "N", "F").get(random.nextInt(3));
        List<Field> fields = new ArrayList<>(List.of(Field.source1(column + "1"), Field.source2(column + "2")));
        Collections.shuffle(fields, random);
        List<Operator> operators = Operator.forType(column.equals("T") ? ColumnType.TEXT : ColumnType.NUMBER);
        Operator operator = operators.get(random.nextInt(operators.size()));
        Object fixed = column.equals("T") ? "1" : 2;
        Object operand = kind == 1 ? fixed : fields.get(1);
        return switch (operator) {
            case IS_EMPTY, IS_NOT_EMPTY -> fields.get(0).is(operator);
            case WITHIN -> fields.get(0).within(List.of(0, 20, 150).get(random.nextInt(3)), operand);
            case BETWEEN, IS_ANY_OF -> fields.get(0).is(operator, fixed, operand);
            default -> fields.get(0).is(operator, operand);
        };
    }
}
