package dev.tieout.statement.internal;

import dev.tieout.table.internal.job.Heap;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes rows of a camt entry: one, or one for each payment of a batch if those add up to it. */
final class CamtEntries {
    private static final long BYTES_PER_DETAIL = 500;

    private final StatementValues values;
    private final List<BankEntry> details = new ArrayList<>();
    private boolean detailsHaveAmounts = true;

    CamtEntries(StatementValues values) {
        this.values = values;
    }

    void addDetail(MarkupNode node) {
        MarkupNode entry = node.parent().parent();
        MarkupNode amount = Stream.of(
                        node.at("Amt"),
                        node.at("AmtDtls", "TxAmt", "Amt"),
                        node.at("AmtDtls", "CntrValAmt", "Amt"),
                        node.at("AmtDtls", "InstdAmt", "Amt"))
                .filter(found -> found.exists() && Objects.equals(found.currency, entry.at("Amt").currency))
                .findFirst()
                .orElse(null);
        detailsHaveAmounts &= amount != null;
        MarkupNode direction = node.at("CdtDbtInd").exists() ? node : entry;
        BankEntry detail =
                new BankEntry(node.line, amount == null ? BigDecimal.ZERO : signed(values, amount, direction));
        detail.reversal = isTrue(entry.text("RvslInd")) || node.at("RtrInf").exists();
        // A reversal names the parties in the roles that they had in the payment that it undoes.
        String party = "CRDT".equals(direction.text("CdtDbtInd")) != detail.reversal ? "Dbtr" : "Cdtr";
        detail.counterparty = node.at("RltdPties", party).find("Nm");
        detail.counterpartyAccount = account(node.at("RltdPties", party + "Acct"));
        detail.endToEndId = node.text("Refs", "EndToEndId");
        detail.bankReference = node.text("Refs", "AcctSvcrRef");
        detail.code = code(node);
        describe(detail, node);
        Heap.reserve(BYTES_PER_DETAIL);
        details.add(detail);
    }

    private static void describe(BankEntry detail, MarkupNode node) {
        List<@Nullable String> references = new ArrayList<>();
        List<@Nullable String> texts = new ArrayList<>();
        for (MarkupNode part : node.at("RmtInf").children) {
            references.add(EntryTexts.reference(
                    part.text("CdtrRefInf", "Ref"),
                    part.text("CdtrRefInf", "CdtrRef"),
                    part.at("RfrdDocInf").text("Nb")));
            texts.add(part.text);
            part.all("AddtlRmtInf").forEach(more -> texts.add(more.text));
        }
        texts.add(node.text("AddtlTxInf"));
        detail.reference =
                EntryTexts.reference(EntryTexts.joined(references.toArray(String[]::new)), node.text("Refs", "ChqNb"));
        detail.description = EntryTexts.joined(texts.toArray(String[]::new));
    }

    List<BankEntry> rowsOf(MarkupNode node) {
        BankEntry whole = new BankEntry(node.line, signed(values, node.at("Amt"), node));
        BigDecimal sum = details.stream().map(detail -> detail.amount).reduce(BigDecimal.ZERO, BigDecimal::add);
        List<BankEntry> rows = List.of(whole);
        if (details.size() == 1) {
            details.get(0).amount = whole.amount;
            details.get(0).line = whole.line;
            rows = List.copyOf(details);
        } else if (details.size() > 1 && detailsHaveAmounts && sum.compareTo(whole.amount) == 0) {
            rows = List.copyOf(details);
        } else if (details.size() > 1) {
            values.statements()
                    .notice(
                            node.line,
                            "the " + details.size() + " payments of a batch do not add up to its "
                                    + whole.amount.toPlainString() + ", so it is one row.");
        }
        MarkupNode batch = node.at("NtryDtls", "Btch");
        String batchId = EntryTexts.reference(batch.text("PmtInfId"), batch.text("MsgId"));
        if (details.size() > 1 || batch.exists()) {
            String name = EntryTexts.reference(node.text("AcctSvcrRef"), batchId, "line " + node.line);
            rows.forEach(row -> row.batch = name);
            whole.reference = batchId;
        }
        rows.forEach(row -> complete(row, node));
        Heap.release(BYTES_PER_DETAIL * details.size());
        details.clear();
        detailsHaveAmounts = true;
        return rows;
    }

    private void complete(BankEntry row, MarkupNode node) {
        String status = node.text("Sts") != null ? node.text("Sts") : node.text("Sts", "Cd");
        if (status == null && node.at("Sts", "Prtry").exists()) {
            values.statements().notice(node.line, "an entry has a status of the bank's own, and was taken as booked.");
        }
        row.pending = status != null && !status.equals("BOOK");
        row.reversal |= isTrue(node.text("RvslInd"));
        row.currency = node.at("Amt").currency;
        row.booked = day(values, node.at("BookgDt"));
        row.valueDate = day(values, node.at("ValDt"));
        row.bankReference = EntryTexts.reference(row.bankReference, node.text("AcctSvcrRef"), node.text("NtryRef"));
        row.description = row.description == null ? node.text("AddtlNtryInf") : row.description;
        row.code = row.code == null ? code(node) : row.code;
    }

    /** The indicator is the direction in which the account moved, for a reversal too. */
    static BigDecimal signed(StatementValues values, MarkupNode amount, MarkupNode owner) {
        BigDecimal value = values.amount(owner.line, amount.text);
        String direction = owner.text("CdtDbtInd");
        if (value.signum() < 0) {
            throw values.notA("an amount without a sign", owner.line, amount.text);
        }
        if (!"CRDT".equals(direction) && !"DBIT".equals(direction)) {
            throw values.notA("CRDT or DBIT", owner.line, direction);
        }
        return "DBIT".equals(direction) ? value.negate() : value;
    }

    static @Nullable LocalDate day(StatementValues values, MarkupNode choice) {
        return values.day(choice.line, choice.children.isEmpty() ? choice.text : choice.children.get(0).text);
    }

    static @Nullable String account(MarkupNode account) {
        return account.text("Id", "IBAN") != null
                ? account.text("Id", "IBAN")
                : account.at("Id").find("Id");
    }

    private static @Nullable String code(MarkupNode node) {
        MarkupNode domain = node.at("BkTxCd", "Domn");
        return domain.exists()
                ? EntryTexts.joined(domain.text("Cd"), domain.text("Fmly", "Cd"), domain.text("Fmly", "SubFmlyCd"))
                : node.text("BkTxCd", "Prtry", "Cd");
    }

    private static boolean isTrue(@Nullable String text) {
        return "true".equals(text) || "1".equals(text);
    }
}
