package dev.tieout.embedded;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tieout.embedded.internal.function.Functions;
import dev.tieout.table.TieoutException;
import dev.tieout.table.TieoutException.Code;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Runs the case tables in {@code resources/answers}. A line is {@code SQL ==> rows}, or ends in {@code error:},
 * {@code unsupported:} or {@code limit:} and a part of the message.
 */
class AnswersTest {
    private static final Map<String, Code> FAILURES =
            Map.of("error", Code.QUERY_FAILED, "unsupported", Code.UNSUPPORTED, "limit", Code.LIMIT_EXCEEDED);

    static List<String> cases() throws IOException {
        List<String> lines = new ArrayList<>();
        try (Stream<Path> files = Files.list(Path.of("src/test/resources/answers"))) {
            for (Path file : files.sorted().toList()) {
                lines.addAll(Files.readAllLines(file));
            }
        }
        return lines;
    }

    @ParameterizedTest
    @MethodSource("cases")
    void answersByTheDocumentedRule(String line) {
        String sql = line.substring(0, line.indexOf(" ==>"));
        String expected = line.substring(sql.length() + " ==>".length()).strip();
        String[] failure = expected.split(": ", 2);
        if (FAILURES.containsKey(failure[0])) {
            assertThatThrownBy(() -> Engine.run(sql))
                    .hasMessageContaining(failure[1])
                    .isInstanceOfSatisfying(
                            TieoutException.class, e -> assertThat(e.code()).isEqualTo(FAILURES.get(failure[0])));
        } else {
            assertThat(Engine.show(Engine.run(sql))).isEqualTo(expected);
        }
    }

    @Test
    void everyFunctionHasACase() throws IOException {
        String all = String.join("\n", cases());
        assertThat(Functions.all().keySet())
                .allMatch(name -> Pattern.compile("\\b" + name + "\\(|\\b" + name + " =")
                        .matcher(all)
                        .find());
    }

    @Test
    void theManualListsExactlyTheFunctionsThatThereAre() throws IOException {
        Map<String, List<String>> byFamily = new TreeMap<>();
        Functions.all()
                .forEach(
                        (name, definition) -> byFamily.computeIfAbsent(definition.family(), family -> new ArrayList<>())
                                .add(name));
        String page = Files.readString(Path.of("../docs/embedded-engine.md"));
        String section = page.substring(page.indexOf("| Family | Functions |")).split("\n\n", 2)[0];
        assertThat(section.lines().skip(2))
                .containsExactlyInAnyOrderElementsOf(byFamily.entrySet().stream()
                        .map(family -> "| " + family.getKey() + " | " + String.join(", ", family.getValue()) + " |")
                        .toList());
    }
}
