import { existsSync } from 'node:fs';
import { delimiter } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { createEngine } from '../../../electron/engine';
import { snapshotted, startedEngine } from '../../helpers/desk';
import { world } from '../../helpers/setup';
import { FAKE_TOKEN, isPosix } from '../../helpers/world';

function oneOffEngine() {
  const engine = createEngine();
  onTestFinished(() => engine.close());
  return engine;
}

test.each([
  ['a call that is not in the table', 'constructor', undefined, 'bad-request'],
  ['input of the wrong shape', 'report.check', { target: 7 }, 'bad-request'],
  ['a path that does not exist', 'report.check', { target: 'no/such.md' }, 'bad-input'],
  ['an id that no handoff has', 'report.check', { target: 'abcdef' }, 'not-found'],
  ['a handoff that has left the list', 'handoff.detail', { id: '0123456789abcdef' }, 'not-found'],
])('%s has its own error code', async (_, name, input, code) => {
  await expect(oneOffEngine().call(name, input)).rejects.toMatchObject({ code });
});

test('a handoff without a snapshot has nothing to give to a rescue', async () => {
  const { repo, file } = world.dirty();
  repo.write({ 'a.txt': 'since\n' });
  const input = { target: file, as: 'files', path: world.path('out') };
  await expect(oneOffEngine().call('handoff.rescueTo', input)).rejects.toMatchObject({
    code: 'nothing-to-give',
  });
});

test.runIf(isPosix).each(['its signal', 'closing the engine'])('a call is cancelled by %s', async (how) => {
  const { file } = world.dirty();
  world.script('hang/git', `touch '${world.path('started')}'; exec sleep 600`);
  process.env.PATH = world.path('hang') + delimiter + process.env.PATH;
  const engine = oneOffEngine();
  const controller = new AbortController();
  const call = engine.call('report.check', { target: file }, controller.signal);
  await expect.poll(() => existsSync(world.path('started'))).toBe(true);
  if (how === 'its signal') controller.abort();
  else void engine.close();
  await expect(call).rejects.toMatchObject({ code: 'cancelled' });
});

test('a late subscriber gets all the rows first', async () => {
  world.dirty();
  const { engine, checkedRow } = await startedEngine();
  await checkedRow();
  const updates = [];
  engine.subscribe('rows', (update) => updates.push(update));
  await expect.poll(() => updates[0]).toMatchObject({ isWhole: true, rows: [{ badge: 'in-sync' }] });
});

test('a subscription that was ended gets nothing more', async () => {
  const { engine } = await startedEngine();
  const [ended, kept] = [[], []];
  const end = engine.subscribe('preferences', ({ theme }) => ended.push(theme));
  engine.subscribe('preferences', ({ theme }) => kept.push(theme));
  await expect.poll(() => kept).toContain('system');
  end();
  await engine.call('settings.setPreferences', { theme: 'dark' });
  expect(kept).toContain('dark');
  expect(ended).not.toContain('dark');
});

test('a secret in what git says leaves by no call and no subscription', async () => {
  const { repo, file } = await snapshotted();
  repo.git('branch', '-m', `try-${FAKE_TOKEN}`);
  repo.commit(`Use ${FAKE_TOKEN}`, { 'b.txt': `key = ${FAKE_TOKEN}\n` });
  repo.git('stash', '-um', `Keep ${FAKE_TOKEN}`);
  const { engine, checkedRow } = await startedEngine();
  const row = await checkedRow();
  const { id } = row;
  const answers = {
    row,
    listRows: await engine.call('report.rows', { includesClosed: true }),
    list: await engine.call('report.list', { includesClosed: true }),
    check: await engine.call('report.check', { target: file }),
    detail: await engine.call('handoff.detail', { id }),
    changes: await engine.call('handoff.changes', { id }),
  };
  for (const [name, answer] of Object.entries(answers)) {
    expect(JSON.stringify(answer), name).toContain('••••••');
    expect(JSON.stringify(answer), name).not.toContain(FAKE_TOKEN);
  }
});

test('a secret in an error is masked', async () => {
  const call = oneOffEngine().call('report.check', { target: `${FAKE_TOKEN}.md` });
  await expect(call).rejects.toThrow('••••••.md cannot be read');
});

test('a path that only looks like a secret stays whole, so that it can be opened', async () => {
  const name = 'sk-learn-experiments-and-benchmarks';
  const { repo, file } = world.dirty(name);
  const report = await oneOffEngine().call('report.check', { target: file });
  expect(report).toMatchObject({ path: file, worktree: repo.path, row: { repo: { path: repo.path } } });
});
