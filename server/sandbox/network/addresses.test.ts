import { expect, test } from 'vitest';
import { bypasses, isPublic } from './addresses';

test.each([
  '127.0.0.1',
  '0.0.0.0',
  '10.1.2.3',
  '172.31.0.1',
  '192.168.0.1',
  '169.254.1.1',
  '100.64.0.1',
  '224.0.0.1',
  '::',
  '::1',
  'fe80::1',
  'fd00::1',
  '::ffff:10.0.0.1',
  '::a00:1',
  '64:ff9b::a00:1',
  '2002:a00:1::',
])('%s is not public', (address) => expect(isPublic(address)).toBe(false));

test.each(['93.184.216.34', '2606:2800:220:1::1', '::ffff:93.184.216.34', '64:ff9b::5db8:d822'])(
  '%s is public',
  (address) => {
    expect(isPublic(address)).toBe(true);
  },
);

test("the server's own public address is not open to tasks", () => {
  expect(isPublic('::ffff:93.184.216.34', ['fe80::1', '93.184.216.34'])).toBe(false);
});

test('NO_PROXY matches domains, ports and ranges', () => {
  const list = '.corp.example, plain.example:8080,10.0.0.0/8';
  const hosts = ['a.corp.example', 'corp.example', 'notcorp.example', 'plain.example', '10.2.3.4', '::1'];
  expect(hosts.filter((host) => bypasses(list, { host, port: 80 }))).toEqual([
    'a.corp.example',
    'corp.example',
    '10.2.3.4',
  ]);
  expect(bypasses(list, { host: 'plain.example', port: 8080 })).toBe(true);
});
