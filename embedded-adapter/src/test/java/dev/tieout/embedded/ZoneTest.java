package dev.tieout.embedded;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tieout.source.Dialect;
import dev.tieout.source.GuardedSql;
import dev.tieout.table.ColumnType;
import dev.tieout.table.RunOptions;
import dev.tieout.table.Table;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ZoneTest {
    private static final ZoneId LOS_ANGELES = ZoneId.of("America/Los_Angeles");
    private static final Instant LAST_EVENING_OF_FEBRUARY = Instant.parse("2026-03-01T03:30:00Z");
    private static final EmbeddedSource SOURCE = EmbeddedSource.builder()
            .zone(LOS_ANGELES)
            .clock(Clock.fixed(LAST_EVENING_OF_FEBRUARY, ZoneId.of("Asia/Tokyo")))
            .table(
                    "T",
                    Table.builder()
                            .column("TS", ColumnType.TIMESTAMP_TZ)
                            .row(LAST_EVENING_OF_FEBRUARY)
                            .build())
            .build();

    @AfterAll
    static void close() {
        SOURCE.close();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            CURRENT_DATE | 2026-02-28
            SYSDATE() | 2026-03-01T03:30
            TS::DATE | 2026-02-28
            TO_DATE(TS) | 2026-02-28
            TS::TIMESTAMP_NTZ | 2026-02-28T19:30
            TS::VARCHAR | 2026-02-28 19:30:00.000 -0800
            HOUR(TS) | 19
            MONTH(TS) | 2
            DAYNAME(TS) | Sat
            LAST_DAY(TS) | 2026-02-28
            DATE_TRUNC(month, TS) | 2026-02-01T08:00:00Z
            DATEADD(day, 14, TS) | 2026-03-15T02:30:00Z
            DATEADD(hour, 336, TS) | 2026-03-15T03:30:00Z
            DATEDIFF(day, TS, DATE '2026-03-01') | 1
            DATE_PART(epoch_second, TS) | 1772335800
            TS < DATE '2026-03-01' | true
            TS < '2026-03-01' | true
            TS = '2026-02-28 19:30' | true
            TS = '2026-03-01 03:30 +00:00' | true
            TS = '2026-02-28 19:30'::TIMESTAMP_NTZ | true
            '2026-07-01'::DATE::TIMESTAMP_LTZ | 2026-07-01T07:00:00Z
            '2026-07-01 12:00'::TIMESTAMP_TZ | 2026-07-01T19:00:00Z
            CONVERT_TIMEZONE('UTC', '2026-07-01 12:00'::TIMESTAMP_NTZ)::TIMESTAMP_NTZ | 2026-07-01T19:00
            DATE_TRUNC(minute, '2026-11-01 01:30:20 -08:00'::TIMESTAMP_LTZ) | 2026-11-01T09:30:00Z
            DATE_TRUNC(hour, '2026-11-01 01:30:20 -07:00'::TIMESTAMP_LTZ) | 2026-11-01T08:00:00Z
            '2026-11-01 01:30:20.5 -08:00'::TIMESTAMP_LTZ(0) | 2026-11-01T09:30:20Z
            DATEADD(day, 0, '2026-11-01 01:30 -08:00'::TIMESTAMP_LTZ) | 2026-11-01T09:30:00Z
            """)
    void everyStatementRunsInTheSourcesZone(String expression, String expected) {
        GuardedSql sql = GuardedSql.of("SELECT " + expression + " AS X FROM T", Dialect.SNOWFLAKE);
        assertThat(SOURCE.query(sql, RunOptions.defaults()).value(0, "X")).hasToString(expected);
    }

    @Test
    void theZoneIsUtcUnlessTheHostNamesAnother() {
        try (EmbeddedSource plain = EmbeddedSource.builder().build();
                EmbeddedSource byClock = EmbeddedSource.builder()
                        .clock(Clock.system(LOS_ANGELES))
                        .build()) {
            assertThat(plain.zone()).isEqualTo(ZoneOffset.UTC);
            assertThat(byClock.zone()).isEqualTo(LOS_ANGELES);
            assertThat(SOURCE.zone()).isEqualTo(LOS_ANGELES);
        }
    }
}
