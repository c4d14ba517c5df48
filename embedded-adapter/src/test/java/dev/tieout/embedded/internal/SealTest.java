package dev.tieout.embedded.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tieout.table.internal.job.Job;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Goes round the translator, to show that the engine behind it is sealed too. */
class SealTest {
    @TempDir
    Path folder;

    @Test
    void aSealedDatabaseTouchesNoFileAndCannotBeUnsealed() throws IOException, SQLException {
        Path secret = Files.writeString(folder.resolve("secret.csv"), "a\n1\n");
        Path target = folder.resolve("out.csv");
        try (DuckDatabase database = DuckDatabase.open(Allowance.DEFAULT)) {
            database.seal();
            for (String sql : List.of(
                    "SELECT * FROM read_csv('" + secret + "')",
                    "COPY (SELECT 1) TO '" + target + "'",
                    "ATTACH '" + folder.resolve("other.db") + "'",
                    "SET enable_external_access = true",
                    "SET autoinstall_known_extensions = true")) {
                assertThatThrownBy(() -> database.run(Job.start(), connection -> {
                            try (Statement statement = connection.createStatement()) {
                                return statement.execute(sql);
                            }
                        }))
                        .as(sql)
                        .hasMessageMatching("(?s).*(disabled|locked).*");
            }
        }
        assertThat(target).doesNotExist();
    }
}
