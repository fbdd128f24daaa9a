import { APICallError } from 'ai';
import { messageOf, Refusal } from '@/lib/errors';
import type { Connection } from './connection';

/** A failure that another try may mend. */
export class Setback extends Error {
  constructor(
    message: string,
    /** How long the provider asked us to wait. */
    readonly seconds?: number,
  ) {
    super(message);
  }
}

const TOO_LONG = /context[ _](length|size|window|limit)|prompt is too long|too many tokens/i;

/** Retry-After holds seconds or a date. */
function secondsIn(header: string | undefined): number | undefined {
  if (!header) return undefined;
  const seconds = Number.isNaN(Number(header)) ? (Date.parse(header) - Date.now()) / 1000 : Number(header);
  return Number.isNaN(seconds) ? undefined : Math.max(0, Math.ceil(seconds));
}

/** The provider's own words, on one line and without the key, which some repeat. */
function detailOf(error: unknown, { apiKey }: Connection): string {
  const said =
    typeof error === 'object' && error && 'message' in error ? String(error.message) : messageOf(error);
  return (apiKey ? said.replaceAll(apiKey, '***') : said).slice(0, 500).replace(/\s+/g, ' ').trim();
}

/** Says in a person's words what went wrong in a call, as a Setback when it is worth repeating. */
export function explain(error: unknown, connection: Connection): Error {
  if (error instanceof Refusal || error instanceof Setback) return error;
  const detail = detailOf(error, connection);
  const call = APICallError.isInstance(error) ? error : undefined;
  const status = call?.statusCode;
  if (call && !status) return new Setback(`The model's server cannot be reached. (${detail})`);
  if (!status || status < 300) return new Setback(`The model's answer broke off. (${detail})`);
  if (status === 401 || status === 403) {
    // Some providers quote the two ends of a wrong key.
    const advice = 'An admin can check the API key in the model settings.';
    return new Refusal('forbidden', `The model's server refused the key (${status}). ${advice}`);
  }
  if (status === 404)
    return new Refusal('not_found', `The model's server knows no such model or address. (${detail})`);
  if (status === 413 || (status !== 429 && TOO_LONG.test(detail)))
    return new Refusal('too_large', `The request is too large for the model. (${detail})`);
  const seconds = secondsIn(call.responseHeaders?.['retry-after']);
  if (status === 429) return new Setback(`The model's rate limit is reached. (${detail})`, seconds);
  const message = `The model's server answered with status ${status}. (${detail})`;
  return call.isRetryable ? new Setback(message, seconds) : new Refusal('bad_input', message);
}
