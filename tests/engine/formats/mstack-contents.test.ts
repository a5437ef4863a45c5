// What an mstack handoff may not hold: its template's slots, and secrets.
import { describe, expect, test } from 'vitest';
import { LONG_SLOTS } from '../../../electron/engine/formats/mstack/template';
import { FAKE_TOKEN } from '../../helpers/world';
import { edited } from './mstack-sample';

const withGotcha = (text: string) => edited('- The upload test', `- ${text}\n- The upload test`);
const GOTCHA_LINE = 49;

describe('placeholders', () => {
  const SLOTS = [
    ...['command', 'branch', 'base', 'path', 'title', 'decision', 'question', 'full SHA', 'short SHA'],
    ...['recorded SHA', 'this file', 'repository root', 'skill name', 'reason', 'status code'],
    ...Object.entries(LONG_SLOTS).map(([opening, length]) => opening.padEnd(length, '.')),
  ];

  test('each slot is found, in a code span too', () => {
    for (const slot of SLOTS) {
      expect(withGotcha(`See \`<${slot}>\``).problems, slot).toMatchObject([
        { code: 'placeholder', line: GOTCHA_LINE },
      ]);
    }
  });

  test('markup and generics are content', () =>
    expect(withGotcha('<div> <a href="x"> Map<K, V> <pathname>').problems).toEqual([]));
});

describe('secrets', () => {
  const noise = 'aB3dE6gH9'.repeat(4);
  test.each([
    ['', FAKE_TOKEN],
    ['', `github${'_pat_'}${noise}`],
    ['', `sk-${noise}`],
    ['', `AKIA${'Q7'.repeat(8)}`],
    ['', `xoxb-${noise}`],
    ['', `AIza${noise.slice(1)}`],
    ['', `eyJ${noise}.eyJ${noise}.${noise}`],
    ['postgres://me:', 'hunter@db/x'],
    ['DB_PASSWORD=', 'letmein'],
    ['passwd = ', 'letmein'],
    ['client_secret: ', 'letmein2'],
    ['"api key": "', 'letmein2"', 'warning'],
    ['**Token:** ', 'letmein2', 'warning'],
    ['PGPASSWORD=', 'letmein', 'warning'],
    ['authToken = "', 'letmein"', 'warning'],
    ['clientSecret: ', noise, 'warning'],
  ])('%s%s is reported and masked', (label, value, severity = 'error') => {
    const handoff = edited('Resume point: quote', `Resume point: use ${label}${value} to quote`);
    expect(handoff.problems).toMatchObject([{ code: 'secret', severity, line: 11 }]);
    expect(JSON.stringify(handoff)).not.toContain(value.slice(0, 6));
  });

  test.each([
    'TOKEN=$STAGING_TOKEN',
    'password=<yours>',
    'token: whichever',
    'secret=abc',
    'https://example.com:8080/a@b',
    'task-runner-configuration-files',
  ])('%s is none', (text) => {
    expect(withGotcha(text).problems).toEqual([]);
  });

  const fence = (word) => `-----${word} RSA PRIVATE${' '}KEY-----`;
  const withKey = () => withGotcha(`${fence('BEGIN')}\n${noise}\nshort\n${fence('END')}\n<reason>`);

  test('a private key is masked through its END line', () => {
    const { document } = withKey();
    for (const part of ['aB3d', 'short', 'END RSA']) expect(document).not.toContain(part);
  });

  test('the lines after a private key keep their numbers', () => {
    expect(withKey().problems).toMatchObject([
      { code: 'secret', line: GOTCHA_LINE },
      { code: 'placeholder', line: GOTCHA_LINE + 4 },
    ]);
  });

  test("a key's first line alone does not mask the rest of the file", () => {
    expect(withGotcha(`a line like ${fence('BEGIN')}`).document).toContain('## If the state changed');
  });
});
