-- Every invoice of the quarter must be in the VAT return, once.
SELECT INVOICE_NO AS "Invoice", ROUND(GROSS, 2) AS "Gross", ISSUED AS "Issued"
FROM LEDGER WHERE ISSUED BETWEEN :StartDate AND :EndDate;

SELECT DOC_NO AS "Document", TOTAL AS "Gross", DOC_DATE AS "Issued"
FROM VAT_RETURN WHERE DOC_DATE BETWEEN :StartDate AND :EndDate;

#[MATCH]
"Invoice" = "Document",
"Gross" = "Gross" WITHIN 0.05 ABSOLUTE,
"Issued" = "Issued" WITHIN 3 DAYS;
