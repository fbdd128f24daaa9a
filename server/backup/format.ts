// A backup is a tar file of the instance's key, its blobs and, last, its rows as a SQLite database. Whichever
// database they came from, the ordinary migrations therefore bring an old backup up to date.

export const DATABASE_ENTRY = 'damogran.db';
export const BLOB_ENTRY = /^blobs\/[0-9a-f]{2}\/([0-9a-f]{64})$/;

/** For a transaction that lasts as long as the data is large. */
export const FOREVER = { timeout: 2 ** 31 - 1 };
