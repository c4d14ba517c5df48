package dev.tieout.embedded;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tieout.embedded.internal.DuckDbVersion;
import dev.tieout.source.Dialect;
import dev.tieout.source.GuardedSql;
import dev.tieout.table.ColumnType;
import dev.tieout.table.RunOptions;
import dev.tieout.table.Table;
import dev.tieout.table.TieoutException.Code;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Without its limit, each of these queries runs for minutes or exhausts the memory. */
@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class LimitsTest {
    private static final String MEMOS =
            " AS X FROM (SELECT REPEAT('a', 1000000 + SEQ4()) AS M FROM TABLE(GENERATOR(ROWCOUNT => 2)))";

    private static Table run(EmbeddedSource source, String sql, Duration timeout) {
        return source.query(
                GuardedSql.of(sql, Dialect.SNOWFLAKE), RunOptions.defaults().withTimeout(timeout));
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '"', textBlock = """
            REGEXP_COUNT(M, '((a{1000}){1000}){1000}')                  ; larger than the limit of 20,000
            M RLIKE '((a{1000}){1000}){1000}'                           ; larger than the limit of 20,000
            REGEXP_INSTR(M, REPEAT('(', 20000) || REPEAT(')', 20000))   ; longer than the limit of 20,000
            REGEXP_LIKE(M, REPEAT('(', 200) || REPEAT(')', 200))        ; deeper than the limit of 100
            REGEXP_REPLACE(M, 'a', REPEAT('b', 100))                    ; limit of 16 million characters
            REGEXP_REPLACE(M, '^a*', REPEAT('\\\\0', 100))              ; limit of 16 million characters
            REPLACE(M, 'a', M)                                          ; limit of 16 million characters
            INSERT(REPEAT(M, 9), 1, 0, REPEAT(M, 9))                    ; limit of 16 million characters
            CONTAINS(M || M, M || 'b')                                  ; limit of 250 million
            REPLACE(M || M, M || 'b')                                   ; limit of 250 million
            POSITION(M || 'b', M || M)                                  ; limit of 250 million
            SPLIT_PART(M || M, M || 'b', 1)                             ; limit of 250 million
            TRANSLATE(M, UPPER(M), '')                                  ; limit of 250 million
            STRTOK(M, UPPER(M))                                         ; limit of 250 million
            INITCAP(M, UPPER(M))                                        ; limit of 250 million
            M || M ILIKE '%' || M || 'b'                                ; limit of 250 million
            TO_DATE('x', M)                                             ; limit of 256 characters
            TO_CHAR(1, REPEAT('9', 100000))                             ; limit of 256 characters
            """)
    void aCallPastALimitIsRefused(String call, String message) {
        assertThatThrownBy(() -> Engine.run("SELECT " + call + MEMOS))
                .hasFieldOrPropertyWithValue("code", Code.LIMIT_EXCEEDED)
                .hasMessageContaining(message);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "EDITDISTANCE(M, UPPER(M))",
                "EDITDISTANCE(REPEAT('a', 30000), REPEAT('b', 30000)) + EDITDISTANCE(M, UPPER(M))",
                "REGEXP_COUNT(M, 'a*b|a')",
                "M RLIKE '(.*a){1000}b'"
            })
    void aLongCallObeysTheDeadline(String call) {
        assertThatThrownBy(() -> run(Engine.SOURCE, "SELECT " + call + MEMOS, Duration.ofMillis(150)))
                .hasFieldOrPropertyWithValue("code", Code.TIMED_OUT);
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '"', textBlock = """
            REGEXP_SUBSTR('1 École 2', '[a-z\\\\x{C0}-\\\\x{FFFF}]+', 1, 1, 'i') ; École
            REGEXP_LIKE('ÉCOLE', '[a-z\\\\x{C0}-\\\\x{FFFF}]+', 'i')             ; true
            M LIKE '%a_%a_%a_%a_%a_%a_%b'                                        ; false
            M ILIKE '%A%A%A%A%A%A%A'                                             ; true
            M LIKE LEFT(M, 0) || '%a_%a_%a_%a_%a_%a_%b'                          ; false
            'É.x' ILIKE '%é%.%_' AND NOT 'Éax' ILIKE '%é%.%_'                    ; true
            LENGTH(TRIM(M, UPPER(M)))                                            ; 1000000
            LENGTH(REPLACE(M, 'a', 'bc'))                                        ; 2000000
            """)
    void aCallThatOnlyLooksHardAnswers(String call, String answer) {
        assertThat(Engine.show(Engine.run("SELECT " + call + MEMOS + " LIMIT 1")))
                .isEqualTo(answer);
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '"', textBlock = """
            SELECT 0 AS X                            ; " UNION ALL SELECT #"     ; 5000  ; ""           ; 500 SELECTs
            WITH C0 AS (SELECT 1)                    ; ", C# AS (SELECT 1)"      ; 500   ; " SELECT 1"  ; 500 SELECTs
            SELECT 1 AS X FROM DUAL                  ; ", DUAL T#"               ; 100   ; ""           ; 100 tables in one FROM
            SELECT 0                                 ; " IN (SELECT #) AS X#, 0" ; 101   ; " AS X"      ; 100 subqueries
            SELECT FALSE                             ; " OR # = 0"               ; 4001  ; " AS X"      ; 4,000 ANDs, ORs and WHENs
            SELECT CASE                              ; " WHEN # = 0 THEN 1"      ; 4001  ; " END AS X"  ; 4,000 ANDs, ORs and WHENs
            SELECT 0 IN (1                           ; ", #"                     ; 25000 ; ) AS X       ; 50,000 words
            SELECT COUNT(*) AS X GROUP BY CUBE('a'   ; ", '#'"                   ; 7     ; )            ; 128 grouping sets
            SELECT SEQ4() AS X0                      ; ", X@ + X@ AS X#"         ; 14    ; " FROM TABLE(GENERATOR(ROWCOUNT => 1))" ; 10,000 operations
            SELECT SEQ4()                            ; " + #"                    ; 700   ; " AS X FROM TABLE(GENERATOR(ROWCOUNT => 1))" ; too long or too deep
            """)
    void aChainPastALimitIsRefused(String start, String link, int links, String end, String limit) {
        assertThatThrownBy(() -> run(Engine.SOURCE, start + chain(link, links) + end, Duration.ofMinutes(1)))
                .hasFieldOrPropertyWithValue("code", Code.LIMIT_EXCEEDED)
                .hasMessageContaining(limit);
    }

    @Test
    void aLongChainOfQueriesDoesNotOverflowTheCallersStack() {
        String sql = "WITH C0 AS (SELECT 7 AS X)" + chain(", C# AS (SELECT X FROM C@)", 250) + " SELECT X FROM C250";
        assertThat(Engine.show(Engine.run(sql))).isEqualTo("7");
    }

    /** In each link, # stands for its number and @ for the one before. */
    private static String chain(String link, int links) {
        return IntStream.rangeClosed(1, links)
                .mapToObj(i -> link.replace("#", "" + i).replace("@", "" + (i - 1)))
                .collect(Collectors.joining());
    }

    @Test
    void likeAgreesWithARegularExpression() {
        Random random = new Random(15);
        List<String> parts = List.of("a", "É", "%", "%", "_", "!%", "!!");
        List<String> meanings = List.of("a", "É", ".*", ".*", ".", "%", "!");
        Table.Builder cases = Table.builder()
                .column("S", ColumnType.TEXT)
                .column("P", ColumnType.TEXT)
                .column("R", ColumnType.TEXT);
        for (int i = 0; i < 3000; i++) {
            int[] picked = random.ints(random.nextInt(8), 0, parts.size()).toArray();
            cases.row(
                    random.ints(random.nextInt(6), 0, 6)
                            .mapToObj(c -> "aAéÉ%!".substring(c, c + 1))
                            .collect(Collectors.joining()),
                    IntStream.of(picked).mapToObj(parts::get).collect(Collectors.joining()),
                    IntStream.of(picked).mapToObj(meanings::get).collect(Collectors.joining()));
        }
        try (EmbeddedSource source =
                EmbeddedSource.builder().table("T", cases.build()).build()) {
            String disagreeing =
                    "SELECT * FROM T WHERE (S LIKE P ESCAPE '!') <> RLIKE(S, R) OR (S ILIKE P ESCAPE '!') <> RLIKE(S, R, 'i')";
            assertThat(Engine.show(run(source, disagreeing, Duration.ofMinutes(1))))
                    .isEmpty();
        }
    }

    @Test
    void memoryAndDiskAreBoundedAndTheRefusalNamesTheOption() {
        String sorting =
                "SELECT MAX(R) AS X FROM (SELECT ROW_NUMBER() OVER (ORDER BY -SEQ8()) AS R FROM TABLE(GENERATOR(ROWCOUNT => 10000000)))";
        String doubling =
                "WITH RECURSIVE R (S) AS (SELECT 'a' UNION ALL SELECT S || S FROM R) SELECT MAX(LENGTH(S)) AS X FROM R";
        try (EmbeddedSource small = EmbeddedSource.builder()
                        .memoryLimit(32 << 20)
                        .diskLimit(1 << 20)
                        .build();
                EmbeddedSource roomy =
                        EmbeddedSource.builder().memoryLimit(32 << 20).build()) {
            assertThatThrownBy(() -> run(small, sorting, Duration.ofMinutes(1)))
                    .hasFieldOrPropertyWithValue("code", Code.LIMIT_EXCEEDED)
                    .hasMessageContaining("its 1 MB of temporary files. Raise EmbeddedSource.Builder.diskLimit");
            assertThatThrownBy(() -> run(roomy, doubling, Duration.ofMinutes(1)))
                    .hasMessageContaining(
                            "its 32 MB of memory outside the heap. Raise EmbeddedSource.Builder.memoryLimit");
            assertThat(Engine.show(run(small, "SELECT 1 AS X", Duration.ofMinutes(1))))
                    .isEqualTo("1");
        }
        assertThatThrownBy(() -> EmbeddedSource.builder().memoryLimit(1)).hasMessageContaining("16 MB at least");
        assertThatThrownBy(() -> EmbeddedSource.builder().diskLimit(-1)).hasMessageContaining("negative");
    }

    @ParameterizedTest
    @CsvSource({"duckdb_jdbc-1.1.3.jar, 1.1.3", "renamed.jar, 1.4.0.0"})
    void anotherDuckDbIsRefusedWithBothVersions(String name, String version, @TempDir Path folder) throws IOException {
        Manifest manifest = new Manifest(new ByteArrayInputStream(
                "Manifest-Version: 1.0\nBundle-SymbolicName: org.duckdb.duckdb_jdbc\nBundle-Version: 1.4.0.0\n"
                        .getBytes(UTF_8)));
        try (JarOutputStream jar = new JarOutputStream(Files.newOutputStream(folder.resolve(name)), manifest)) {
            jar.putNextEntry(new JarEntry("org/duckdb/DuckDBDriver.class"));
        }
        try (URLClassLoader loader =
                new URLClassLoader(new URL[] {folder.resolve(name).toUri().toURL()}, null)) {
            assertThatThrownBy(() -> DuckDbVersion.require(loader))
                    .hasFieldOrPropertyWithValue("code", Code.SOURCE_UNAVAILABLE)
                    .hasMessageContaining(
                            "needs org.duckdb:duckdb_jdbc 2.0.0.1, but the class path has " + version + ".");
        }
    }
}
