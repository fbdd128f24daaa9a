/** The result contract: an envelope around the workers' own reports, bound to one revision of a record. */
import { z } from 'zod';
import { commitId, id, relativePath, runId, sha256, text } from './fields';
import { gateStatusOf } from './gates';
import { same } from './json';
import { openItems } from './validate';
import { deliveryStatus, gateStatus, type Work } from './work';

export const RESULT_SCHEMA = 'daodan/project-result/v1';

const reportSchema = z.strictObject({
  delivery: id,
  path: relativePath,
  sha256,
  author: text,
  input_snapshot: sha256,
  adapter: text,
  payload: z.json().optional().describe("Findings in their owner's terms. No rule reads them."),
});

export const resultSchema = z.strictObject({
  schema: z.literal(RESULT_SCHEMA),
  run_id: runId,
  work_revision: z.int().min(0),
  status: z.enum(['complete', 'partial']),
  snapshot: sha256,
  head: commitId.nullable(),
  deliveries: z.record(id, deliveryStatus),
  checks: z.record(id, gateStatus),
  reports: z.array(reportSchema),
  uncovered: z.array(text).default([]),
  summary: z.string().optional(),
});
export type Result = z.infer<typeof resultSchema>;

export function resultOf(work: Work): Result {
  const deliveries = Object.entries(work.deliveries);
  return {
    schema: RESULT_SCHEMA,
    run_id: work.run_id,
    work_revision: work.revision,
    status: work.status === 'complete' ? 'complete' : 'partial',
    snapshot: work.candidate.snapshot.digest,
    head: work.candidate.head,
    deliveries: Object.fromEntries(deliveries.map(([name, { status }]) => [name, status])),
    checks: Object.fromEntries(work.required_gates.map((name) => [name, gateStatusOf(work, name)])),
    reports: deliveries.flatMap(([delivery, { output, report_sha256, input_snapshot, role, adapter }]) => {
      if (!output || !report_sha256 || !input_snapshot) return [];
      const source = { delivery, path: output, sha256: report_sha256, input_snapshot };
      return [{ ...source, author: role ?? delivery, adapter: adapter ?? 'verbatim' }];
    }),
    uncovered: openItems(work).map(({ message }) => message),
  };
}

const BOUND = ['run_id', 'work_revision', 'status', 'snapshot', 'head', 'deliveries', 'checks'] as const;

/** How an envelope that somebody else wrote departs from the record. */
export function resultProblems(work: Work, result: Result): string[] {
  const expected = resultOf(work);
  const problems = BOUND.filter((key) => !same(result[key], expected[key])).map(
    (key) => `The result's "${key}" must be ${JSON.stringify(expected[key])}.`,
  );
  const unlisted = new Map(expected.reports.map((report) => [report.delivery, report]));
  for (const report of result.reports) {
    const what = `The result's report of "${report.delivery}"`;
    const original = unlisted.get(report.delivery);
    if (!unlisted.delete(report.delivery)) problems.push(`${what} was not delivered, or is listed twice.`);
    for (const key of ['path', 'sha256', 'author', 'input_snapshot'] as const) {
      if (original && report[key] !== original[key])
        problems.push(`${what} must have ${key} ${original[key]}.`);
    }
  }
  for (const name of unlisted.keys()) problems.push(`The result leaves out the report of "${name}".`);
  if (expected.uncovered.length > 0 && result.uncovered.length === 0) {
    problems.push('The result must say in "uncovered" what is still open.');
  }
  return problems;
}
