import { expect, test } from 'vitest';
import { parseTime } from '../../../electron/engine/base/time';

const read = (text: string) => {
  const result = parseTime(text);
  return result && new Date(result.time).toISOString().slice(0, 16);
};

test.each([
  '2026-12-20',
  '2026/12/20',
  '20.12.2026',
  '20/12/2026',
  '12/20/2026',
  '20 Dec 2026',
  '20-Dec-2026',
  'Sunday, December 20th, 2026',
  '2026年12月20日',
  '20261220',
])('%s is read as that day', (text) => expect(read(text)).toBe('2026-12-20T00:00'));

test.each([
  ['2026-12-20T14:30:05.123Z', '2026-12-20T14:30'],
  ['2026-12-20T14:30-05:00', '2026-12-20T19:30'],
  ['2026-12-20 14:30:00 +0530', '2026-12-20T09:00'],
  ['2026-07-01 14:30 America/New_York', '2026-07-01T18:30'],
  ['12/20/2026 12:05 AM', '2026-12-20T00:05'],
  ['2026-12-20_14-30-00', '2026-12-20T14:30'],
])('%s is %s in UTC', (text, utc) => expect(read(text)).toBe(utc));

test.each(['01/02/2026', '2026-02-30', '2026-13-01', 'yesterday', ''])('%j has no one reading', (text) =>
  expect(read(text)).toBeNull(),
);

test('a time with no zone is local', () => {
  process.env.TZ = 'Asia/Tokyo';
  expect(read('2026-12-20 14:30')).toBe('2026-12-20T05:30');
});
