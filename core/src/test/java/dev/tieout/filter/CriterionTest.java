package dev.tieout.filter;

import static dev.tieout.table.Samples.table;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tieout.filter.internal.RowFilter;
import dev.tieout.match.Tolerance;
import dev.tieout.table.internal.column.ColumnTable;
import dev.tieout.table.internal.job.Job;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class CriterionTest {
    private static final Criterion A = Field.of("A").isEmpty();
    private static final Criterion LINK = Field.source1("A").isEqualTo(Field.source2("A"));

    @Test
    void aChainStaysFlatAndNestingHasALimit() {
        assertThat(A.and(A).and(A.and(A))).isEqualTo(new Criterion.All(List.of(A, A, A, A)));
        assertThat(A.or(A).or(A.or(A))).isEqualTo(new Criterion.Any(List.of(A, A, A, A)));

        Criterion deepest = Stream.iterate(A, part -> part instanceof Criterion.All ? part.or(A) : part.and(A))
                .skip(100)
                .findFirst()
                .orElseThrow();

        assertThat(deepest.fields()).hasSize(101);
        assertThatThrownBy(() -> deepest.and(A)).hasMessage("Criteria may nest 100 deep at most.");
        assertThatThrownBy(() -> new Criterion.All(List.of())).hasMessage("AND and OR need at least one criterion.");
    }

    @Test
    void withinTakesItsToleranceFirstAndNoOtherOperatorTakesOne() {
        Field field = Field.of("A");

        assertThat(field.is(Operator.WITHIN, 5, 100))
                .isEqualTo(field.is(Operator.WITHIN, Tolerance.within(5), 100))
                .isEqualTo(field.within(5, 100));
        assertThatThrownBy(() -> field.is(Operator.WITHIN, 5))
                .hasMessageStartingWith("within takes a Tolerance or a whole number");
        assertThatThrownBy(() -> field.is(Operator.WITHIN, "5", 100))
                .hasMessageStartingWith("within takes a Tolerance or a whole number");
        assertThatThrownBy(() -> new Criterion.Comparison(field, Operator.IS_EMPTY, List.of(), Tolerance.within(1)))
                .hasMessage("Only the operator within takes a tolerance.");
    }

    static Stream<Arguments> rowsWithNoNullsAreLinkedOnlyWhereTheCriterionHolds() {
        Field a1 = Field.source1("A");
        Field b1 = Field.source1("B");
        Field a2 = Field.source2("A");
        Field b2 = Field.source2("B");
        return Stream.of(
                Arguments.of(a1.isNotEqualTo(b2).and(b1.isNotEqualTo(a2)), true),
                Arguments.of(b1.isNotEqualTo(a2).and(a1.isNotEqualTo(b2)), true),
                Arguments.of(a1.contains(b2), false));
    }

    @ParameterizedTest
    @MethodSource
    void rowsWithNoNullsAreLinkedOnlyWhereTheCriterionHolds(Criterion criterion, boolean linked) {
        assertThat(links(criterion)[0] >= 0).isEqualTo(linked);
    }

    @Test
    void everyInequalityHoldsInBothDirections() {
        ColumnTable rows = table("A B", 1, 1, 2, 2);
        Criterion differ = Field.source1("A")
                .isNotEqualTo(Field.source2("A"))
                .and(Field.source1("B").isNotEqualTo(Field.source2("B")));

        assertThat(RowFilter.firstLinks(differ, rows, rows, Integer::compare, Job.start()))
                .containsExactly(3, 2, 1, 0);
    }

    @Test
    void theExtremesOfALongAreNotBeyondThemselves() {
        ColumnTable extremes = table("A", Long.MIN_VALUE, Long.MAX_VALUE);
        Field field = Field.of("A");

        assertThat(Stream.of(
                        field.isLessThan(Long.MIN_VALUE), field.isGreaterThan(Long.MAX_VALUE), field.isAnyOf(0, 1)))
                .allMatch(criterion -> RowFilter.matching(criterion, extremes, "The table", Job.start())
                        .isEmpty());
        assertThat(RowFilter.firstLinks(
                        Field.source1("A").isLessThan(Field.source2("A")),
                        extremes,
                        extremes,
                        Integer::compare,
                        Job.start()))
                .containsExactly(3, -1, -1, 0);
    }

    @Test
    void linksPastTheirLimitsAreRefused() {
        Criterion differs = Field.source1("A").isNotEqualTo(Field.source2("B"));

        assertThat(links(new Criterion.All(Collections.nCopies(10, differs)))).containsExactly(1, 0);
        assertThat(links(new Criterion.Any(Collections.nCopies(1024, LINK)))).containsExactly(1, 0);
        assertThatThrownBy(() -> links(new Criterion.All(Collections.nCopies(11, differs))))
                .hasMessageContaining("10 comparisons with !=");
        assertThatThrownBy(() -> links(new Criterion.All(Collections.nCopies(11, LINK.or(LINK)))))
                .hasMessageContaining("more than 1024 alternatives");
        assertThat(links(Field.source1("A").startsWith(Field.source2("A")))).containsExactly(1, 0);
    }

    private static int[] links(Criterion criterion) {
        ColumnTable row = table("A B", 1, 2);
        return RowFilter.firstLinks(criterion, row, row, Integer::compare, Job.start());
    }
}
