import { appendFileSync } from 'node:fs';
import { basename } from 'node:path';
import { describe, expect, test } from 'vitest';
import { hoursAgo } from '../../../build/demo/stage';
import { stateOf, writeMstack } from '../../../build/scenario/mstack';
import { report } from '../../helpers/desk';
import { world } from '../../helpers/setup';
import { mark, shop, statesByTitle } from '../../helpers/tasks';

describe('on a feature branch', () => {
  function onFeature() {
    const repo = shop();
    repo.git('switch', '-qc', 'lamp');
    return { repo, old: world.handoff(repo, { title: 'Old', written: hoursAgo(3) }) };
  }

  test('only a newer, error-free handoff of the same format and branch supersedes', async () => {
    const { repo } = onFeature();
    repo.write({ 'HANDOFF.md': '# Other format\n\nBranch: lamp\nDate: 2026-01-01' });
    world.handoff(repo, { title: 'New', written: hoursAgo(2) });
    world.handoff(repo, { title: 'Damaged', written: hoursAgo(1), next: 'run `<command>`' });
    writeMstack(
      world.home,
      { ...stateOf(repo), branch: 'other' },
      { title: 'Other branch', written: hoursAgo(4) },
    );
    expect(await statesByTitle()).toEqual({
      Old: 'superseded',
      New: 'pending',
      Damaged: 'pending',
      'Other branch': 'pending',
      'Other format': 'pending',
    });
  });

  test('one that is kept open stays open', async () => {
    const { repo, old } = onFeature();
    world.handoff(repo, { title: 'New' });
    await mark(old, { isKeptOpen: true });
    expect(await statesByTitle()).toEqual({ Old: 'pending', New: 'pending' });
  });

  test('a newer one supersedes from another worktree, under a new name of the branch', async () => {
    const { repo } = onFeature();
    repo.git('branch', '-m', 'beacon');
    repo.git('switch', '-q', 'main');
    repo.git('worktree', 'add', '-q', world.path('linked'), 'beacon');
    writeMstack(
      world.home,
      { ...stateOf(repo), path: world.path('linked'), branch: 'beacon' },
      { title: 'New' },
    );
    expect(await statesByTitle()).toEqual({ Old: 'superseded', New: 'pending' });
  });
});

describe('on the default branch', () => {
  function pair(older, newer, repo = shop()) {
    return [older, newer].map((title, index) => world.handoff(repo, { title, written: hoursAgo(2 - index) }));
  }
  const stateOfFile = async (file) => (await report(file)).row.state;

  test.each([
    ['Buoy lights', 'Buoy lights', 'superseded'],
    ['Buoy lights', 'Continue the buoy light, part 2', 'superseded'],
    ['Invoice export', 'Invoice export: the CSV header', 'superseded'],
    ['Buoy lights', 'Invoice export', 'pending'],
    ['Add CSV export', 'Add PDF export', 'pending'],
    ['Fix issue 12', 'Fix issue 13', 'pending'],
    ['Fix', 'Fix the login', 'pending'],
    ['Session handoff', 'Session handoff', 'pending'],
  ])('"%s" under "%s" is %s', async (older, newer, state) => {
    expect(await stateOfFile(pair(older, newer)[0])).toBe(state);
  });

  test.each(['master', 'trunk', 'develop'])('which may be named %s, two tasks stay open', async (name) => {
    const repo = shop();
    repo.git('branch', '-m', name);
    expect(await stateOfFile(pair('Buoy lights', 'Invoice export', repo)[0])).toBe('pending');
  });

  test('a like file name is evidence', async () => {
    const note = (title, day) => `# ${title}\n\nBranch: main\nDate: 2026-12-0${day}\n`;
    shop().write({
      'docs/handoffs/2026-12-01-billing-retry.md': note('First try', 1),
      'docs/handoffs/2026-12-02-search-index.md': note('Something else', 2),
      'docs/handoffs/2026-12-03-billing-retry.md': note('Backoff works', 3),
    });
    expect(await statesByTitle()).toEqual({
      'First try': 'superseded',
      'Something else': 'pending',
      'Backoff works': 'pending',
    });
  });

  test('a link is evidence', async () => {
    const [older, newer] = pair('Buoy lights', 'Wire the harbour');
    appendFileSync(newer, `\nThis follows \`${basename(older)}\`.\n`);
    expect(await stateOfFile(older)).toBe('superseded');
  });

  test('that the older one was resumed first is evidence, for that one alone', async () => {
    const repo = shop();
    world.handoff(repo, { title: 'Invoice export', written: hoursAgo(3) });
    const [older] = pair('Buoy lights', 'Wire the harbour', repo);
    await mark(older, { resumedAt: hoursAgo(1.5).toISOString() });
    expect(await statesByTitle()).toEqual({
      'Invoice export': 'pending',
      'Buoy lights': 'superseded',
      'Wire the harbour': 'pending',
    });
  });

  test('that it was resumed afterwards is none', async () => {
    const [older] = pair('Buoy lights', 'Wire the harbour');
    await mark(older, { resumedAt: new Date().toISOString() });
    expect(await stateOfFile(older)).toBe('resumed');
  });
});
