package dev.tieout.examples;

import dev.tieout.embedded.EmbeddedSource;
import dev.tieout.publish.Answer;
import dev.tieout.publish.Measure;
import dev.tieout.publish.PublishGate;
import dev.tieout.publish.Question;
import dev.tieout.source.Source;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;

/** A gate withholds a generated query that runs cleanly but is wrong, and publishes the corrected one. */
public final class GatedAnswer {
    private static final Measure NET_SALES = Measure.named("Net sales")
            .from("ORDER_ITEMS", "ID")
            .sum("SALE_PRICE")
            .lookup("ORDER_ID", "ORDERS", "ID")
            .lookup("PRODUCT_ID", "PRODUCTS", "ID")
            .excluding("ORDERS.STATUS", "Cancelled", "Returned")
            .covering("ORDERS.PLACED_ON", LocalDate.of(2026, 1, 1), LocalDate.of(2026, 3, 31));

    /** Adds an order's total once for each of its items. */
    private static final String GENERATED = """
            SELECT P.CATEGORY AS "Group", SUM(O.TOTAL) AS "Value", COUNT(*) AS "Items"
            FROM ORDER_ITEMS I
            JOIN ORDERS O ON O.ID = I.ORDER_ID
            JOIN PRODUCTS P ON P.ID = I.PRODUCT_ID
            WHERE O.STATUS NOT IN ('Cancelled', 'Returned') AND O.PLACED_ON BETWEEN :From AND :To
            GROUP BY P.CATEGORY
            """;

    private GatedAnswer() {}

    /** Run it from the repository's root. */
    public static void main(String[] args) {
        try (EmbeddedSource shop = shop(Path.of("examples", "data", "shop"))) {
            answers(shop).forEach(System.out::println);
        }
    }

    static EmbeddedSource shop(Path folder) {
        return EmbeddedSource.builder()
                .table("ORDERS", folder.resolve("orders.csv"))
                .table("ORDER_ITEMS", folder.resolve("order_items.csv"))
                .table("PRODUCTS", folder.resolve("products.csv"))
                .build();
    }

    static List<Answer> answers(Source shop) {
        PublishGate gate = PublishGate.of(NET_SALES);
        Question question = Question.between(LocalDate.of(2026, 1, 1), LocalDate.of(2026, 3, 31))
                .by("PRODUCTS.CATEGORY");
        return List.of(
                gate.answer(question.answeredBy(GENERATED), shop),
                gate.answer(question.answeredBy(GENERATED.replace("O.TOTAL", "I.SALE_PRICE")), shop));
    }
}
