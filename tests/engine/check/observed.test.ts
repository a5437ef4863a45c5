import { readFileSync, utimesSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { hoursAgo } from '../../../build/demo/stage';
import { hyperflowFiles } from '../../../build/scenario/formats';
import { cli } from '../../helpers/cli';
import { ask, report } from '../../helpers/desk';
import { world } from '../../helpers/setup';

const NOTE = '# Buoy lights\n\n## Next steps\n- Wire the lamp\n';

const backdate = (path, hours) => utimesSync(path, hoursAgo(hours), hoursAgo(hours));

/** A repo that has had no commit for a week, with an edit and a plain handoff. */
function paused(files = { 'HANDOFF.md': NOTE }) {
  const repo = world.repo('shop', null);
  repo.commit('Start', { 'a.txt': 'one\n', 'd/b.txt': 'bee\n', 'd/c.txt': 'sea\n' }, hoursAgo(170));
  repo.write({ 'a.txt': 'one\ntwo\n', ...files });
  return { repo, file: repo.file(Object.keys(files)[0]) };
}

test('the first check says "Unchanged"', async () => {
  const { file } = paused();
  const { out, code } = await cli.run('check', file);
  expect(code).toBe(0);
  expect(out).toContain('Unchanged. Nothing has changed since we found it');
  expect(out).not.toContain('In sync');
});

test('the JSON of an observed handoff keeps its basis', async () => {
  const { file } = paused();
  await cli.run('check', file);
  expect((await cli.check(file)).drift).toMatchObject({
    verdict: 'in-sync',
    basis: 'time',
    tree: 'same',
    observedAt: expect.any(String),
  });
});

test.each([
  ['markdown', { 'HANDOFF.md': NOTE }],
  ['gsd', { '.planning/HANDOFF.json': '{}' }],
  ['hyperflow', hyperflowFiles('plan', '# Planned', { base_ref: 'HEAD', updated: new Date().toISOString() })],
])('%s gets drift, changes, fate and rescue', async (format, files) => {
  const { repo, file } = paused(files);
  expect((await report(file)).row).toMatchObject({ format, isObserved: true });
  repo.git('checkout', 'a.txt');
  expect(await report(file)).toMatchObject({
    drift: { verdict: 'drifted', tree: 'changed' },
    changes: { files: [{ path: 'a.txt', status: 'modified' }] },
    work: { fate: 'lost' },
  });
  await ask('handoff.rescueTo', { target: file, as: 'files', path: world.path('out') });
  expect(readFileSync(world.path('out/a.txt'), 'utf8')).toBe('one\ntwo\n');
});

async function handedOff() {
  const { repo, file } = paused();
  await report(file);
  repo.commit('Hand off', { 'HANDOFF.md': NOTE });
  repo.write({ 'docs/handoffs/other.md': '# Other' });
  return { repo, file };
}

test('committing the handoff, or writing another, is no drift', async () => {
  const { file } = await handedOff();
  expect((await report(file)).row).toMatchObject({ badge: 'in-sync', isObserved: true });
});

test('a switch of branches parks an observed task', async () => {
  const { repo, file } = await handedOff();
  repo.git('switch', '-qc', 'other');
  expect((await report(file)).row.badge).toBe('parked');
});

test('an old note is observed where the edits are as old, or a few minutes younger', async () => {
  const { repo, file } = paused();
  backdate(file, 72);
  backdate(repo.file('a.txt'), 71.95);
  expect((await report(file)).snapshot).toMatchObject({ files: 1 });
});

describe("an old note does not own today's", () => {
  test.each([
    ['edit', (repo) => repo.write({ 'a.txt': 'today\n' })],
    ['new file', (repo) => repo.write({ 'n.txt': 'today\n' })],
    ['deletion', (repo) => repo.remove('d/b.txt')],
    ['commit', (repo) => repo.commit('Today', { 'n.txt': 'today\n' })],
  ])('%s', async (_, change) => {
    const { repo, file } = paused();
    for (const path of [file, repo.file('a.txt')]) backdate(path, 72);
    change(repo);
    expect(await report(file)).toMatchObject({
      drift: { observedAt: null, tree: 'unknown' },
      snapshot: null,
    });
  });

  test.each([
    [
      'its own date',
      (repo) => repo.write({ 'HANDOFF.md': `${NOTE}\nDate: ${hoursAgo(72).toISOString()}\n` }),
    ],
    ['its commit', (repo) => repo.commit('Hand off', { 'HANDOFF.md': NOTE }, hoursAgo(72))],
  ])('edit where its file is new, and only %s is old', async (_, age) => {
    const { repo, file } = paused();
    age(repo);
    expect(await report(file)).toMatchObject({
      drift: { verdict: 'in-sync', observedAt: null },
      snapshot: null,
    });
  });
});

test('a repo that is not trusted keeps its verdict, and is not read', async () => {
  const { repo, file } = paused();
  repo.git('config', 'filter.x.clean', 'cat');
  expect(await cli.run('check', file)).toMatchObject({
    code: 0,
    err: '',
    out: expect.stringContaining('No new commits'),
  });
  expect((await ask('history.list', { target: repo.path, compared: 0 })).checkpoints).toEqual([]);
});

test('without an observation, a drifted handoff is not called safe to resume', async () => {
  const { repo, file } = paused();
  backdate(file, 72);
  repo.commit('Today', { 'n.txt': 'today\n' });
  expect((await report(file)).drift).toMatchObject({ verdict: 'drifted', advice: null });
});
