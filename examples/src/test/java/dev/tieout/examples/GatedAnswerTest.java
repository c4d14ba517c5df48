package dev.tieout.examples;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tieout.embedded.EmbeddedSource;
import dev.tieout.publish.Answer;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

class GatedAnswerTest {
    @Test
    void theGeneratedQueryIsWithheldAndTheCorrectedOnePublished() {
        try (EmbeddedSource shop = GatedAnswer.shop(Path.of("data", "shop"))) {
            List<Answer> answers = GatedAnswer.answers(shop);
            assertThat(((Answer.Withheld) answers.get(0)).failedChecks()).containsExactly("reconciliation");
            assertThat(answers.get(1).requirePublished().rows().sum("Value")).isEqualByComparingTo("514.00");
        }
    }
}
