/** The schema is written for SQLite. PostgreSQL's differs in two lines. */
export function forPostgres(schema: string): string {
  return schema
    .replace('provider = "sqlite"', 'provider = "postgresql"')
    .replace(/output +=.*/, 'output = "./postgresql"');
}

/** Paths are matched by range, which needs PostgreSQL to order text by its bytes, as SQLite does. */
export function withByteOrder(sql: string): string {
  return sql.replace(/(" +TEXT)\b/g, '$1 COLLATE "C"');
}
