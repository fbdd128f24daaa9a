import { expect, test } from 'vitest';
import { inWords, nextTimes } from './timing';

const times = (cron: string, after: string, timeZone = 'Europe/Berlin') =>
  nextTimes({ cron, timeZone }, new Date(after), 2).map((time) => time.toISOString().slice(5, 16));

test('a time of day holds in its zone, and comes once on the nights that the clocks change', () => {
  expect(times('30 2 * * *', '2026-03-28T12:00Z')).toEqual(['03-29T01:00', '03-30T00:30']);
  expect(times('30 2,14 * * *', '2026-10-24T20:00Z')).toEqual(['10-25T00:30', '10-25T13:30']);
  expect(times('@daily', '2026-01-01T00:00Z', 'Asia/Kolkata')).toEqual(['01-01T18:30', '01-02T18:30']);
  expect(inWords({ cron: '0 9 * * MON', timeZone: 'UTC' })).toMatch(/09:00.*Monday/);
});

test.each([
  ['* * * * * *', 'UTC', 'five fields'],
  ['2030-01-01T09:00:00', 'UTC', 'five fields'],
  ['61 * * * *', 'UTC', 'minute'],
  ['0 0 30 2 *', 'UTC', 'never comes'],
  ['0 0 * * *', 'Berlin', 'not a time zone'],
])('refuses %s in %s', (cron, zone, reason) => {
  expect(() => times(cron, '2026-01-01', zone)).toThrow(reason);
});
