package dev.tieout.statement.internal;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Finds the parts of field 86, which German banks number as ?20 and Dutch ones name as /REMI/. */
final class Mt940Narrative {
    private static final Pattern NUMBERED = Pattern.compile("\\d{3}([?>~])\\d\\d");
    private static final Pattern NUMBERED_PART = Pattern.compile("[?>~](\\d\\d)");
    private static final Pattern SEPA_PART =
            Pattern.compile("(EREF|KREF|MREF|CRED|DEBT|SVWZ|ABWA|ABWE|COAM|OAMT|IBAN|BIC)\\+");
    private static final Pattern NAMED_PART = Pattern.compile(
            "/(EREF|MARF|PREF|CSID|REMI|NAME|IBAN|BIC|CNTP|TRTP|BENM|ORDP|ADDR|ISDT|RTRN|PURP|ULTC|ULTD|ID|CDTRREFTP|CDTRREF|ISSR|SVCL|OCMT|CHGS|EXCH)/");
    private static final Pattern STRUCTURED = Pattern.compile("STRD/[A-Z]*/([^/]+)");

    private Mt940Narrative() {}

    static void describe(BankEntry entry, String lines) {
        // Structured text is wrapped anywhere, even within a word or a code.
        String unwrapped = lines.replace("\n", "").strip();
        if (NUMBERED.matcher(unwrapped).lookingAt()) {
            numbered(entry, unwrapped);
        } else if (NAMED_PART.matcher(unwrapped).lookingAt()) {
            named(entry, parts(NAMED_PART, unwrapped));
        } else if (!unwrapped.isEmpty()) {
            entry.description = lines;
        }
    }

    private static void numbered(BankEntry entry, String text) {
        Map<String, String> parts = parts(NUMBERED_PART, text);
        String purpose = parts.entrySet().stream()
                .filter(part -> part.getKey().matches("2\\d|6[0-3]"))
                .map(Map.Entry::getValue)
                .collect(Collectors.joining());
        Map<String, String> sepa = parts(SEPA_PART, purpose);
        entry.endToEndId = sepa.get("EREF");
        entry.reference = EntryTexts.reference(entry.endToEndId, sepa.get("KREF"), entry.reference);
        entry.description = purpose.isBlank() ? parts.get("00") : sepa.getOrDefault("SVWZ", purpose);
        entry.counterparty = parts.getOrDefault("32", "") + parts.getOrDefault("33", "");
        entry.counterpartyAccount = parts.getOrDefault("38", parts.get("31"));
    }

    private static void named(BankEntry entry, Map<String, String> parts) {
        String[] party = parts.getOrDefault("CNTP", "").split("/", -1);
        entry.counterpartyAccount = party.length > 2 ? party[0] : value(parts, "IBAN");
        entry.counterparty = party.length > 2 ? party[2] : value(parts, "NAME");
        entry.endToEndId = value(parts, "EREF");
        entry.reversal |= parts.containsKey("RTRN");
        String remittance = value(parts, "REMI");
        Matcher structured = STRUCTURED.matcher(remittance);
        entry.reference = EntryTexts.reference(
                structured.lookingAt() ? structured.group(1) : value(parts, "CDTRREF"),
                entry.endToEndId,
                entry.reference);
        entry.description = remittance.startsWith("USTD//") ? remittance.substring("USTD//".length()) : remittance;
    }

    private static String value(Map<String, String> parts, String code) {
        String value = parts.getOrDefault(code, "");
        return value.endsWith("/") ? value.substring(0, value.length() - 1) : value;
    }

    /** Returns the text after each code, up to the next. */
    private static Map<String, String> parts(Pattern codes, String text) {
        Map<String, String> parts = new LinkedHashMap<>();
        Matcher code = codes.matcher(text);
        for (boolean found = code.find(); found; ) {
            String name = code.group(1);
            int from = code.end();
            found = code.find();
            parts.merge(name, text.substring(from, found ? code.start() : text.length()), String::concat);
        }
        return parts;
    }
}
