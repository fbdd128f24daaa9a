import type { TestProject } from 'vitest/node';
import { postgresPrograms, startPostgres } from '../scripts/postgres-cluster';

/** One PostgreSQL for the whole run. Each test server makes a database of its own in it. */
export default async function setUp(project: TestProject) {
  if (!postgresPrograms()) return;
  const cluster = await startPostgres({ durable: false });
  project.provide('postgresUrl', cluster.url);
  return cluster.remove;
}
