package dev.tieout.embedded.internal.function;

import dev.tieout.dialect.Token;
import dev.tieout.embedded.internal.expr.Casts;
import dev.tieout.embedded.internal.expr.Expr;
import dev.tieout.embedded.internal.expr.Problem;
import dev.tieout.embedded.internal.expr.Routine;
import dev.tieout.embedded.internal.expr.Session;
import dev.tieout.embedded.internal.expr.Type;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One call of a function. Its arguments are translated when they are first asked for, and coerced on request. */
public final class Call {
    /**
     * An argument as it is written.
     *
     * @param word the argument itself if it is a bare name, which may be a date part
     */
    public record Argument(Supplier<Expr> value, @Nullable String word) {
        public static Argument of(Expr value) {
            return new Argument(() -> value, null);
        }
    }

    private final String name;
    private final Session session;
    private final List<Argument> arguments;
    private final Over over;
    private final Map<Integer, Expr> translated = new HashMap<>();

    public Call(String name, Session session, List<Argument> arguments, Over over) {
        this.name = name;
        this.session = session;
        this.arguments = arguments;
        this.over = over;
    }

    String name() {
        return name;
    }

    Session session() {
        return session;
    }

    Over over() {
        return over;
    }

    int size() {
        return arguments.size();
    }

    Expr get(int index) {
        Expr value = translated.get(index);
        if (value == null) {
            Token place = session.place();
            value = arguments.get(index).value().get();
            session.moveTo(place);
            translated.put(index, value);
        }
        return value;
    }

    List<Expr> all() {
        return IntStream.range(0, size()).mapToObj(this::get).toList();
    }

    Expr as(int index, Type type) {
        return Casts.to(session, get(index), type);
    }

    Expr text(int index) {
        return Casts.text(session, get(index));
    }

    Expr text(int index, String otherwise) {
        return index < size() ? text(index) : Expr.literal(otherwise);
    }

    Expr numeric(int index) {
        return Casts.numeric(session, get(index));
    }

    Expr whole(int index) {
        return Casts.whole(session, get(index));
    }

    Expr whole(int index, int otherwise) {
        return index < size() ? whole(index) : Expr.literal(otherwise);
    }

    Expr temporal(int index) {
        return Casts.temporal(session, get(index));
    }

    int constantInt(int index, int least, int most) {
        if (get(index).constant() instanceof BigDecimal number
                && number.compareTo(BigDecimal.valueOf(least)) >= 0
                && number.compareTo(BigDecimal.valueOf(most)) <= 0) {
            return number.setScale(0, RoundingMode.HALF_UP).intValue();
        }
        throw Problem.invalid(
                "Argument " + (index + 1) + " of " + name + " must be a constant from " + least + " to " + most + ".");
    }

    String constantText(int index) {
        if (get(index).constant() instanceof String text) {
            return text;
        }
        throw Problem.invalid("Argument " + (index + 1) + " of " + name + " must be a constant string.");
    }

    DatePart part(int index) {
        String word = arguments.get(index).word();
        return DatePart.named(word != null ? word : constantText(index));
    }

    /** Computes the call in Java. The signature has a letter for each argument: t for text, i for a whole number. */
    Expr compute(String signature, Type result, Routine.Body body) {
        List<Expr> operands = IntStream.range(0, size())
                .mapToObj(i -> signature.charAt(i) == 't' ? text(i) : whole(i))
                .toList();
        return session.compute(name, result, body, operands);
    }
}
