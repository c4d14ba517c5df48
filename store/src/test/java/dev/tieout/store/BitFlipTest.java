package dev.tieout.store;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tieout.check.Observation;
import dev.tieout.match.MatchSpec;
import dev.tieout.match.Tolerance;
import dev.tieout.reconcile.Status;
import dev.tieout.table.TieoutException;
import dev.tieout.table.TieoutException.Code;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BitFlipTest {
    private static final int FLIPS = Integer.getInteger("flips", 1000);

    /** Each is judged alone, so that one's refusal cannot hide another's wrong answer. */
    private static final List<Function<Store, Object>> READS = List.of(
            store -> store.reconciliations().find("r"),
            store -> store.reconciliations().list(),
            store -> store.specs().find("bank"),
            store -> store.specs().list(),
            store -> store.rules().find("bank"),
            store -> store.answers().find("answer 0"),
            store -> store.observations().latest("Sales", 2));

    @TempDir
    private Path folder;

    @Test
    void aFlippedBitGivesTheSameDataOrARefusal() throws IOException, SQLException {
        Path file = folder.resolve("tieout.db");
        List<Object> expected = fill(file);
        byte[] whole = Files.readAllBytes(file);
        // Most of a page is zeros that nothing reads.
        int[] used = IntStream.range(0, whole.length - 1)
                .filter(at -> whole[at] != 0 || whole[at + 1] != 0)
                .toArray();
        Random random = new Random(15);
        int refused = 0;
        for (int flip = 0; flip < FLIPS; flip++) {
            byte[] damaged = whole.clone();
            int at = used[random.nextInt(used.length)];
            damaged[at] ^= (byte) (1 << random.nextInt(8));
            refused += isRefused(Files.write(file, damaged), expected, "flip " + flip + " at byte " + at) ? 1 : 0;
        }
        assertThat(refused).isGreaterThan(FLIPS / 2);
    }

    private static List<Object> fill(Path file) throws SQLException {
        try (Store store = Store.open(file)) {
            Samples samples = new Samples(15);
            store.reconciliations().save("r", Samples.allOpen(3));
            store.reconciliations()
                    .save(
                            "r",
                            store.reconciliations()
                                    .load("r")
                                    .matchManually(1, 4)
                                    .mark(Status.RESOLVED, 2));
            store.specs().save("bank", MatchSpec.on("A", Tolerance.amount("0.05")));
            store.rules().save("bank", samples.rules());
            store.answers().save("answer 0", Answers.ofEachKind().get(2));
            IntStream.of(1000, 990)
                    .forEach(value -> store.observations()
                            .add("Sales", new Observation(Instant.EPOCH, BigDecimal.valueOf(value))));
            // This drops the leftovers of earlier writes, where a flip would test nothing.
            try (Connection connection = DriverManager.getConnection("jdbc:sqlite:" + file);
                    Statement sql = connection.createStatement()) {
                sql.execute("VACUUM");
            }
            return READS.stream().map(read -> read.apply(store)).toList();
        }
    }

    private static boolean isRefused(Path file, List<Object> expected, String flip) {
        List<TieoutException> refusals = new ArrayList<>();
        try (Store store = Store.open(file)) {
            for (int i = 0; i < READS.size(); i++) {
                try {
                    assertThat(READS.get(i).apply(store)).as(flip).isEqualTo(expected.get(i));
                } catch (TieoutException e) {
                    refusals.add(e);
                }
            }
        } catch (TieoutException e) {
            refusals.add(e);
        }
        assertThat(refusals).as(flip).allMatch(e -> e.code() == Code.ALTERED || e.code() == Code.STORE_ERROR);
        return !refusals.isEmpty();
    }
}
