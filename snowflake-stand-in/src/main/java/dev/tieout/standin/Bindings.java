package dev.tieout.standin;

import dev.tieout.dialect.Token;
import dev.tieout.source.Dialect;
import dev.tieout.source.GuardedSql;
import dev.tieout.source.internal.Lexer;
import dev.tieout.table.internal.spec.Require;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.Map;
import net.snowflake.client.jdbc.internal.fasterxml.jackson.databind.JsonNode;
import org.jspecify.annotations.Nullable;

/** Reads the values that the driver sends for a statement's question marks. */
final class Bindings {
    private Bindings() {}

    static GuardedSql bind(String sql, JsonNode bindings) {
        StringBuilder named = new StringBuilder();
        Map<String, @Nullable Object> values = new HashMap<>();
        int copied = 0;
        for (Token token : Lexer.tokens(sql, Dialect.SNOWFLAKE)) {
            if (token.is("?")) {
                String position = Integer.toString(values.size() + 1);
                values.put("p" + position, value(bindings.path(position)));
                named.append(sql, copied, token.start()).append(" :p").append(position);
                copied = token.end();
            }
        }
        return GuardedSql.of(named.append(sql.substring(copied)).toString(), Dialect.SNOWFLAKE, values);
    }

    private static @Nullable Object value(JsonNode binding) {
        String text = binding.path("value").textValue();
        if (text == null) {
            return null;
        }
        String type = binding.path("type").asText();
        Require.that(!type.equals("FIXED") || !text.contains("E"), "A FIXED value must be a plain decimal.");
        return switch (type) {
            case "FIXED" -> new BigDecimal(text);
            case "REAL" -> Double.valueOf(text);
            case "BOOLEAN" -> Boolean.valueOf(text);
            case "DATE" -> LocalDate.ofInstant(Instant.ofEpochMilli(Long.parseLong(text)), ZoneOffset.UTC);
            case "TIMESTAMP_NTZ" -> LocalDateTime.ofInstant(instant(text), ZoneOffset.UTC);
            case "TIMESTAMP_LTZ" -> instant(text);
            case "TEXT" -> text;
            default -> throw Require.invalid("The stand-in binds no " + type + ".");
        };
    }

    private static Instant instant(String nanoseconds) {
        BigInteger[] parts = new BigDecimal(nanoseconds).toBigIntegerExact().divideAndRemainder(BigInteger.TEN.pow(9));
        return Instant.ofEpochSecond(parts[0].longValueExact(), parts[1].longValueExact());
    }
}
