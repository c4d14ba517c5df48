package dev.tieout.embedded;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tieout.table.TieoutException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

/** Starts a JVM of its own, because the heap's size is what is tested. */
class SmallHeapTest {
    @Test
    void aResultLargerThanTheHeapIsRefusedAndTheSourceStillWorks() throws IOException, InterruptedException {
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        Process child = new ProcessBuilder(
                        java,
                        "-Xmx48m",
                        "-XX:+ExitOnOutOfMemoryError",
                        "-cp",
                        System.getProperty("java.class.path"),
                        Child.class.getName())
                .redirectErrorStream(true)
                .start();
        try {
            assertThat(child.waitFor(2, TimeUnit.MINUTES)).isTrue();
            assertThat(new String(child.getInputStream().readAllBytes(), UTF_8))
                    .contains("LIMIT_EXCEEDED The data is larger than the", "WarehouseReconciliation", "then 20000000");
        } finally {
            child.destroyForcibly();
        }
    }

    static final class Child {
        private Child() {}

        public static void main(String[] args) {
            String rows = " FROM TABLE(GENERATOR(ROWCOUNT => 20000000))";
            try {
                Engine.run("SELECT SEQ8() AS n, 'row ' || SEQ8() AS s" + rows);
            } catch (TieoutException e) {
                System.out.println(e.code() + " " + e.getMessage());
            }
            System.out.println("then " + Engine.show(Engine.run("SELECT COUNT(*)" + rows)));
        }
    }
}
