package dev.tieout.statement;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.tieout.table.TieoutException;
import java.util.Random;
import org.junit.jupiter.api.Test;

class DamagedStatementTest {
    private static final String MARKS = "<>/&:,.-+?!\n\r 09CDR[]";

    /** Run it for longer with -Dtest.jvm.flags=-Dfuzz.rounds=50000. */
    @Test
    void aDamagedStatementIsReadOrRefusedButNeverCrashes() {
        Random random = new Random(18);
        for (String whole : Samples.all()) {
            for (int round = Integer.getInteger("fuzz.rounds", 300); round > 0; round--) {
                String damaged = damaged(whole, random);
                Throwable failure = catchThrowable(() -> Samples.table(damaged));
                if (failure != null) {
                    assertThat(failure)
                            .as(damaged)
                            .isInstanceOf(TieoutException.class)
                            .hasMessageStartingWith("in");
                }
            }
        }
    }

    private static String damaged(String whole, Random random) {
        StringBuilder text = new StringBuilder(whole);
        for (int edits = 1 + random.nextInt(3); edits > 0; edits--) {
            int at = random.nextInt(text.length());
            int from = random.nextInt(whole.length());
            switch (random.nextInt(4)) {
                case 0 -> text.setCharAt(at, MARKS.charAt(random.nextInt(MARKS.length())));
                case 1 -> text.insert(at, MARKS.charAt(random.nextInt(MARKS.length())));
                case 2 -> text.delete(at, at + 1 + random.nextInt(12));
                default -> text.insert(at, whole, from, Math.min(whole.length(), from + random.nextInt(60)));
            }
        }
        return text.toString();
    }
}
