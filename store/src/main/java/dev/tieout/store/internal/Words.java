package dev.tieout.store.internal;

import dev.tieout.reconcile.Adjustment;
import dev.tieout.reconcile.Status;
import dev.tieout.reconcile.SubStatus;
import dev.tieout.table.ColumnType;
import java.util.List;
import java.util.function.Function;

/**
 * What documents call the constants of an enum. Each is spelled out in a switch, so that renaming a constant changes no
 * format, and adding one does not compile until it has a word.
 */
final class Words<E> {
    static final Words<ColumnType> COLUMN_TYPE = new Words<>(ColumnType.values(), constant -> switch (constant) {
        case TEXT -> "text";
        case NUMBER -> "number";
        case FLOAT -> "float";
        case DATE -> "date";
        case TIMESTAMP_NTZ -> "timestamp_ntz";
        case TIMESTAMP_TZ -> "timestamp_tz";
        case BOOLEAN -> "boolean";
    });
    static final Words<Status> STATUS = new Words<>(Status.values(), constant -> switch (constant) {
        case OPEN -> "open";
        case MATCHED -> "matched";
        case KNOWN_EXCEPTION -> "known_exception";
        case RESOLVED -> "resolved";
    });
    static final Words<SubStatus> SUB_STATUS = new Words<>(SubStatus.values(), constant -> switch (constant) {
        case NOT_STARTED -> "not_started";
        case PENDING_CORRECTION -> "pending_correction";
        case INVESTIGATE_FURTHER -> "investigate_further";
        case DRAFT -> "draft";
        case ON_HOLD -> "on_hold";
        case AUTO -> "auto";
        case MANUAL -> "manual";
        case AI -> "ai";
    });

    static final Words<Adjustment> ADJUSTMENT = new Words<>(Adjustment.values(), constant -> switch (constant) {
        case FEE -> "fee";
        case EXCHANGE -> "exchange";
        case ROUNDING -> "rounding";
        case WRITE_OFF -> "write_off";
    });

    private final List<E> constants;
    private final Function<E, String> spelling;

    Words(E[] constants, Function<E, String> spelling) {
        this.constants = List.of(constants);
        this.spelling = spelling;
    }

    String write(E constant) {
        return spelling.apply(constant);
    }

    E read(Node node) {
        List<String> words = constants.stream().map(spelling).toList();
        return constants.get(words.indexOf(node.word(words)));
    }
}
