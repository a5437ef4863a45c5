import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { mstackText } from '../../../build/scenario/mstack';
import { cli } from '../../helpers/cli';
import { parsed, report } from '../../helpers/desk';
import { keepToSha1, world } from '../../helpers/setup';
import { BROKEN, FAILED, PASSED, PASSED_WITH_DOUBT } from './mstack-variants';

/** The path of mstack's check-handoff.mjs. With it, the recorded opinions are tried against the real thing. */
const CHECKER = process.env.MSTACK_CHECKER;

const STORY = { question: 'which one? Recommended: the first.', written: new Date('2026-12-20T13:30Z') };
const STATE = {
  path: '/home/me/shop',
  branch: 'fix/it',
  head: 'ab12'.repeat(10),
  tree: 'cd34'.repeat(4),
  status: [],
};
const ORIGINAL = mstackText(STATE, STORY);

const values = ({ title, writtenAt, folder, recorded, nextStep, openQuestions, gates }) => ({
  ...{ title, writtenAt, folder, recorded, nextStep, openQuestions },
  gates: gates.map(({ command, status }) => [command, status]),
});
const severities = ({ problems }) => [...new Set(problems.map(({ severity }) => severity))];

function read(change) {
  expect(change(ORIGINAL)).not.toEqual(ORIGINAL);
  return parsed(change(ORIGINAL));
}

describe("what mstack's checker passes", () => {
  test.each(Object.entries(PASSED))('%s is read, and is no problem', (_, change) => {
    const handoff = read(change);
    expect(handoff).toMatchObject({ problems: [], document: expect.not.stringContaining('••') });
    expect(values(handoff)).toEqual(values(parsed(ORIGINAL)));
  });

  test.each(Object.entries(PASSED_WITH_DOUBT))('%s is a warning at most', (_, change) =>
    expect(severities(read(change))).toEqual(['warning']),
  );
});

describe("what mstack's checker fails", () => {
  test.each(Object.entries(FAILED))('%s is read, with a warning', (_, change) => {
    const handoff = read(change);
    expect(severities(handoff)).toEqual(['warning']);
    expect(values(handoff)).toEqual(values(parsed(ORIGINAL)));
  });

  test.each(Object.entries(BROKEN))('%s is an error', (_, change) =>
    expect(severities(read(change))).toContain('error'),
  );
});

test.each([
  ['a short HEAD', (text) => text.replace(/(HEAD: \w{7})\w+/, '$1')],
  ['the identity as bullets', FAILED['the identity as bullets']],
  ['a remark after the path', FAILED['a remark after the path']],
])('with %s, wiped work is still lost', async (_, change) => {
  const { repo, file } = world.dirty();
  world.write(file, change(readFileSync(file, 'utf8')));
  expect(await report(file)).toMatchObject({
    drift: { verdict: 'in-sync', basis: 'fingerprint' },
    gates: [{ status: 'green' }, { status: 'due' }],
    problems: [{ code: 'checker-fails', severity: 'warning', line: 3 }],
  });
  repo.git('checkout', '.');
  expect(await report(file)).toMatchObject({ row: { isLost: true }, work: { fate: 'lost' } });
});

test('a folder whose name ends like a remark is still that folder', async () => {
  keepToSha1();
  world.repo('shop');
  const { repo, file } = world.dirty('shop (old one)');
  expect(await cli.check(file)).toMatchObject({ repo: { path: repo.path }, problems: [] });
});

test.runIf(CHECKER).each([
  [0, { ...PASSED, ...PASSED_WITH_DOUBT }],
  [1, { ...FAILED, ...BROKEN }],
])('the real checker exits with %i on those variants', (code, variants) => {
  const { file } = world.dirty('shop', STORY);
  const text = readFileSync(file, 'utf8');
  for (const [name, change] of Object.entries(variants)) {
    world.write(file, change(text));
    expect(spawnSync(process.execPath, [CHECKER, file], { env: world.env }).status, name).toBe(code);
  }
});
