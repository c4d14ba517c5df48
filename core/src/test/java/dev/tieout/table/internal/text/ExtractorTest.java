package dev.tieout.table.internal.text;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import dev.tieout.table.internal.job.Job;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class ExtractorTest {
    private static final List<String> ATOMS = List.of(
            "a",
            "b",
            "k",
            "S",
            "1",
            "é",
            "-",
            " ",
            ".",
            "\\.",
            "\\-",
            "\\d",
            "\\D",
            "\\w",
            "\\W",
            "\\s",
            "\\S",
            "[ab]",
            "[^a]",
            "[a-k]",
            "[A-Z1]",
            "[^\\w]",
            "[^\\W]",
            "[^\\D\\s]",
            "[\\d-]",
            "[-]",
            "[^-]",
            "[.\\]]",
            "[a&&b]",
            "[é\\S]",
            "[[:alpha:]]",
            "\\pL",
            "😀",
            "a{",
            "}");
    private static final List<String> REPEATS =
            List.of("", "", "", "", "?", "*", "+", "??", "*?", "+?", "{2}", "{0}", "{1,}", "{0,2}", "{1,2}?", "{01}");
    private static final List<String> ANCHORS = List.of("^", "$", "\\b", "\\B", "\\z");
    private static final List<String> CHARACTERS = List.of(
            "a", "a", "a", "b", "b", "k", "K", "s", "S", "1", "1", "-", ".", " ", "\t", "_", "]", "&", "{", "é", "É",
            "\u212A", "ſ", "\u0085", "\u2028", "\u0301", "😀", "\n", "\r", "\u000B");

    @Property(tries = 3000, seed = "1")
    void findsWhatRe2Finds(@ForAll long seed) {
        Random random = new Random(seed);
        String source = (random.nextInt(4) == 0 ? "(?i)" : "") + pattern(random, 2);
        Pattern oracle;
        try {
            oracle = Pattern.compile(source);
        } catch (PatternSyntaxException e) {
            assertThatThrownBy(() -> new Extractor(source, Job.start())).isInstanceOf(PatternSyntaxException.class);
            return;
        }
        Extractor extractor = new Extractor(source, Job.start());
        for (int i = 0; i < 30; i++) {
            int alphabet = i % 2 == 0 ? 19 : CHARACTERS.size();
            String text = random.ints(random.nextInt(9), 0, alphabet)
                    .mapToObj(CHARACTERS::get)
                    .collect(Collectors.joining());
            Matcher matcher = oracle.matcher(text);

            assertThat(extractor.firstIn(text))
                    .as("%s in '%s'", source, text)
                    .isEqualTo(matcher.find() ? matcher.group(Math.min(1, oracle.groupCount())) : null);
        }
    }

    private static String pattern(Random random, int depth) {
        StringBuilder pattern = new StringBuilder();
        for (int parts = random.nextInt(4); parts > 0; parts--) {
            int kind = random.nextInt(12);
            if (kind < 3 && depth > 0) {
                pattern.append(kind == 0 ? "(?:" : "(").append(pattern(random, depth - 1));
                pattern.append(pick(random, List.of(")", ")", ")", ")?", ")?", ")*", ")??")));
            } else if (kind == 3) {
                pattern.append(pick(random, ANCHORS));
            } else {
                pattern.append(pick(random, ATOMS)).append(pick(random, REPEATS));
            }
        }
        return random.nextInt(5) == 0 ? pattern + "|" + pattern(random, depth) : pattern.toString();
    }

    private static String pick(Random random, List<String> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    /** Backtracking alone would not end on these. */
    @Test
    void aPatternThatBacktracksStillEnds() {
        assertThat(new Extractor("a*".repeat(30) + "(b)", Job.start()).firstIn("a".repeat(200) + " b"))
                .isEqualTo("b");
        assertThat(new Extractor("(?:|)".repeat(50) + "$^", Job.start()).firstIn("abc"))
                .isNull();
    }
}
