package dev.tieout.store;

import dev.tieout.embedded.EmbeddedSource;
import dev.tieout.publish.Answer;
import dev.tieout.publish.Measure;
import dev.tieout.publish.PublishGate;
import dev.tieout.publish.Question;
import dev.tieout.table.ColumnType;
import dev.tieout.table.Table;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.List;
import java.util.stream.Stream;

/** A gate's answers of each kind, from the embedded engine. */
final class Answers {
    static final String RIGHT =
            "SELECT KIND AS \"Group\", SUM(PRICE) AS \"Value\", COUNT(*) AS \"Items\" FROM SALES WHERE STATE <> 'Void' AND SOLD BETWEEN :From AND :To GROUP BY KIND";

    private Answers() {}

    /** Returns a published, a withheld and an unavailable answer. */
    static List<Answer> ofEachKind() {
        LocalDate first = LocalDate.of(2026, 1, 1);
        Table sales = Table.builder()
                .column("ID", ColumnType.NUMBER)
                .column("KIND", ColumnType.TEXT)
                .column("PRICE", ColumnType.NUMBER)
                .column("STATE", ColumnType.TEXT)
                .column("SOLD", ColumnType.DATE)
                .row(1, "Tea", new BigDecimal("10.50"), "Paid", first)
                .row(2, null, new BigDecimal("3.00"), "Paid", first)
                .row(3, "Tea", BigDecimal.ONE, "Void", first)
                .build();
        PublishGate gate = PublishGate.of(Measure.named("Sales")
                .from("SALES", "ID")
                .sum("PRICE")
                .excluding("STATE", "Void")
                .covering("SOLD", first, first.plusDays(30)));
        Question january = Question.between(first, first.plusDays(40)).by("KIND");
        try (EmbeddedSource source =
                EmbeddedSource.builder().table("SALES", sales).build()) {
            return Stream.of(
                            january.answeredBy(RIGHT),
                            january.answeredBy(RIGHT.replace("'Void'", "'x'")),
                            Question.between(first.minusDays(9), first.minusDays(1))
                                    .answeredBy(RIGHT))
                    .map(question -> gate.answer(question, source, Samples.IN_JANUARY))
                    .toList();
        }
    }
}
