package dev.tieout.embedded.internal.query;

import dev.tieout.embedded.internal.expr.Casts;
import dev.tieout.embedded.internal.expr.Expr;
import dev.tieout.embedded.internal.expr.Problem;
import dev.tieout.embedded.internal.expr.Session;
import dev.tieout.embedded.internal.expr.Type;
import dev.tieout.embedded.internal.expr.Type.Kind;
import dev.tieout.embedded.internal.function.DatePart;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import net.sf.jsqlparser.expression.Expression;
import net.sf.jsqlparser.expression.Function;
import net.sf.jsqlparser.expression.StringValue;
import org.jspecify.annotations.Nullable;

/** An interval constant such as {@code INTERVAL '1 year, 3 days'}. Its steps are taken in the order written. */
record IntervalLiteral(List<Step> steps) {
    private static final Pattern STEP = Pattern.compile("\\s*+([+-]?\\d{1,18})\\s*+(\\w*+)\\s*+");

    record Step(long count, DatePart unit) {}

    /** Returns the interval that the node is, or null if it is something else. */
    static @Nullable IntervalLiteral of(Expression node, Context context) {
        if (!(Expressions.unbracketed(node) instanceof Function call)
                || !context.visit(call.getName()).is("INTERVAL")
                || call.getParameters() == null
                || !(call.getParameters().get(0) instanceof StringValue literal)) {
            return null;
        }
        String unit = call.getParameters().size() > 1
                ? " " + context.name(call.getParameters().get(1).toString())
                : "";
        List<Step> steps = new ArrayList<>();
        for (String written : (context.name(literal.getValue()) + unit).split(",", -1)) {
            Matcher step = STEP.matcher(written);
            if (!step.matches()) {
                throw Problem.unsupported(
                        "the interval " + Problem.show(written),
                        "Write whole numbers with units, as in '1 year, 3 days'.");
            }
            steps.add(new Step(
                    Long.parseLong(step.group(1)),
                    step.group(2).isEmpty() ? DatePart.SECOND : DatePart.named(step.group(2))));
        }
        return new IntervalLiteral(steps);
    }

    Expr addTo(Session session, Expr value, int sign) {
        Expr result = Casts.temporal(session, value);
        for (Step step : steps) {
            result = step.unit.add(session, result, Expr.literal(sign * step.count));
        }
        return result;
    }

    /** Returns the interval as the offset of a RANGE frame over a key. */
    String offset(Type key) {
        Step step = steps.get(0);
        if (steps.size() == 1 && key.is(Kind.DATE) && step.unit.compareTo(DatePart.DAY) <= 0) {
            return "INTERVAL '" + step.count + " " + step.unit + "'";
        }
        if (steps.size() == 1 && key.isTimestamp() && step.unit.nanos() > 0) {
            return "CAST(" + BigInteger.valueOf(step.count).multiply(BigInteger.valueOf(step.unit.nanos()))
                    + " AS HUGEINT)";
        }
        throw Problem.unsupported("a RANGE frame of this interval over a " + key);
    }
}
