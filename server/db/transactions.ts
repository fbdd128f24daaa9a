/** Transactions take turns on both databases, so one may have to wait behind an import of thousands of documents. */
export const transactionOptions = { maxWait: 120_000, timeout: 120_000 };
