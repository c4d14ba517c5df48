package dev.tieout.embedded.internal.expr;

import dev.tieout.embedded.internal.expr.Type.Kind;
import dev.tieout.embedded.internal.format.DateModel;
import java.math.BigInteger;
import java.time.Duration;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.function.UnaryOperator;

/** Moves between dates, wall-clock times and instants. */
public final class Times {
    public static final long SECOND = 1_000_000_000L;
    public static final long DAY = 86_400 * SECOND;

    /** More days than lie between any date and 1970. */
    private static final long BIAS_DAYS = 1L << 40;

    private Times() {}

    /** Converts among DATE and the timestamps. */
    static Expr convert(Session session, Expr value, Type target) {
        if (target.is(Kind.DATE)) {
            return day(session, value);
        }
        if (target.is(Kind.TIMESTAMP_NTZ)) {
            return wallClock(session, value);
        }
        Expr instant = new Expr(instant(session, value).sql(), Type.LTZ);
        return target.is(Kind.TIMESTAMP_LTZ) ? instant : withOffset(instant, wallClock(session, value));
    }

    /** Returns a TIMESTAMP_TZ: an instant, and what a clock at its offset shows then. */
    public static Expr withOffset(Expr instant, Expr wallClock) {
        return new Expr(instant.sql(), Type.TZ, null, wallClock);
    }

    /** Returns what a clock shows at a date or timestamp, as a TIMESTAMP_NTZ. */
    public static Expr wallClock(Session session, Expr value) {
        return switch (value.type().kind()) {
            case DATE -> Expr.of(Type.NTZ, "(CAST({0} AS HUGEINT) * {1})", epochDay(value), DAY);
            case TIMESTAMP_LTZ -> inZone(session, value, session.zone());
            case TIMESTAMP_TZ -> {
                Expr wallClock = value.wallClock();
                if (wallClock == null) {
                    throw Problem.unsupported(
                            "the local time of a TIMESTAMP_TZ that has passed through a subquery, CASE or aggregate",
                            "Cast it to TIMESTAMP_NTZ or TIMESTAMP_LTZ where it is made.");
                }
                yield wallClock;
            }
            default -> value;
        };
    }

    /** Returns the instant of a date or timestamp. One without a zone is in the session's. */
    public static Expr instant(Session session, Expr value) {
        if (value.type().is(Kind.TIMESTAMP_LTZ) || value.type().is(Kind.TIMESTAMP_TZ)) {
            return value;
        }
        Expr wallClock = wallClock(session, value);
        return isUtc(session.zone())
                ? new Expr(wallClock.sql(), Type.LTZ)
                : session.compute(
                        "INSTANT", Type.LTZ, a -> move(a.timestamp(0), session.zone(), ZoneOffset.UTC), wallClock);
    }

    private static Expr inZone(Session session, Expr instant, ZoneId zone) {
        return isUtc(zone)
                ? new Expr(instant.sql(), Type.NTZ)
                : session.compute("WALL CLOCK", Type.NTZ, a -> move(a.timestamp(0), ZoneOffset.UTC, zone), instant);
    }

    /** Returns what a clock in one zone shows when a clock in another shows the given time. */
    public static LocalDateTime move(LocalDateTime time, ZoneId from, ZoneId to) {
        return time.atZone(from).withZoneSameInstant(to).toLocalDateTime();
    }

    /** Changes the wall-clock time of a timestamp, and keeps its type. */
    public static Expr onWallClock(Session session, Expr value, UnaryOperator<Expr> change) {
        Expr before = wallClock(session, value);
        Expr after = change.apply(before);
        if (value.type().is(Kind.TIMESTAMP_LTZ) && !isUtc(session.zone())) {
            return session.compute(
                    "SAME OFFSET",
                    Type.LTZ,
                    a -> keepingOffset(a.timestamp(0), a.timestamp(1), session.zone()),
                    after,
                    value);
        }
        return value.type().is(Kind.TIMESTAMP_TZ)
                ? withOffset(Expr.of(Type.LTZ, "({0} + {1} - {2})", value, after, before), after)
                : Casts.to(session, after, value.type());
    }

    /** When clocks go back an hour comes twice, and a time that is changed within it must stay in the same one. */
    private static LocalDateTime keepingOffset(LocalDateTime wallClock, LocalDateTime earlierUtc, ZoneId zone) {
        ZoneOffset offset = zone.getRules().getOffset(earlierUtc.toInstant(ZoneOffset.UTC));
        return LocalDateTime.ofInstant(
                ZonedDateTime.ofLocal(wallClock, zone, offset).toInstant(), ZoneOffset.UTC);
    }

    /** Returns the calendar day of a date or timestamp. */
    public static Expr day(Session session, Expr value) {
        return value.type().is(Kind.DATE)
                ? value
                : Expr.of(
                        Type.DATE, "(DATE '1970-01-01' + CAST({0} AS INTEGER))", units(wallClock(session, value), DAY));
    }

    public static String epochDay(Expr date) {
        return "(" + date + " - DATE '1970-01-01')";
    }

    /** Counts the whole units from 1970 to a timestamp, rounding down. The unit divides a day. */
    public static String units(Expr timestamp, long nanos) {
        // DuckDB's division rounds towards zero, so the count starts long before any date.
        BigInteger bias = BigInteger.valueOf(BIAS_DAYS).multiply(BigInteger.valueOf(DAY));
        return "((" + timestamp + " + " + bias + ") // " + nanos + " - " + bias.divide(BigInteger.valueOf(nanos)) + ")";
    }

    /** Reads a number as seconds since 1970, or with a scale of 3 as milliseconds, and so on. */
    public static Expr fromEpoch(Session session, Expr number, int scale, Type target) {
        Expr utc = session.compute(
                "EPOCH " + scale,
                target.is(Kind.TIMESTAMP_NTZ) ? Type.NTZ : Type.LTZ,
                a -> Wire.timestamp(a.number(0).movePointRight(9 - scale).toBigInteger()),
                number);
        return Casts.to(session, utc, target);
    }

    /** Writes a date or timestamp by a format model. */
    public static Expr print(Session session, Expr value, Expr format) {
        Memo<DateModel> models = new Memo<>(DateModel::new);
        Expr wallClock = wallClock(session, value);
        if (value.type().is(Kind.DATE) || value.type().is(Kind.TIMESTAMP_NTZ)) {
            return session.compute(
                    "PRINT",
                    Type.TEXT,
                    a -> models.get(a.text(0)).print(a.timestamp(1), ZoneOffset.UTC),
                    format,
                    wallClock);
        }
        Routine.Body print = a -> {
            long offset = Duration.between(a.timestamp(2), a.timestamp(1)).toSeconds();
            return models.get(a.text(0)).print(a.timestamp(1), ZoneOffset.ofTotalSeconds((int) offset));
        };
        return session.compute("PRINT", Type.TEXT, print, format, wallClock, value);
    }

    private static boolean isUtc(ZoneId zone) {
        return zone.normalized().equals(ZoneOffset.UTC);
    }
}
