package dev.tieout.databases;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tieout.cli.Tieout;
import dev.tieout.embedded.EmbeddedSource;
import dev.tieout.standin.SnowflakeStandIn;
import dev.tieout.testing.Jvm;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CommandOnSnowflakeTest {
    @Test
    void theCommandRunsACrossCheckThroughTheRealDriver(@TempDir Path folder) throws Exception {
        Path query = Files.writeString(
                folder.resolve("query.sql"), "SELECT 1.50 AS \"N\"; SELECT :n AS \"N\"; #[MATCH] \"N\" = \"N\";");
        try (EmbeddedSource engine = EmbeddedSource.builder().build();
                SnowflakeStandIn standIn = SnowflakeStandIn.start(engine)) {
            String url = standIn.url().replace("&password=" + SnowflakeStandIn.PASSWORD, "");
            List<String> flags = List.of(
                    "-Duser.language=en", "-Duser.home=" + folder, "--add-opens=java.base/java.nio=ALL-UNNAMED");
            ProcessBuilder command = Jvm.running(
                    Tieout.class,
                    flags,
                    "run",
                    query.toString(),
                    "--jdbc",
                    url,
                    "--param",
                    "n:number=1.5",
                    "--fail-on-open");
            command.environment().put("TIEOUT_JDBC_PASSWORD", SnowflakeStandIn.PASSWORD);
            Process process = command.start();
            String printed = new String(process.getInputStream().readAllBytes(), UTF_8);
            assertThat(process.waitFor()).as(printed).isZero();
            assertThat(printed).containsPattern("Matched +1 +1 +2").doesNotContain(SnowflakeStandIn.PASSWORD);
            assertThat(standIn.requests()).hasSize(2);
        }
    }
}
