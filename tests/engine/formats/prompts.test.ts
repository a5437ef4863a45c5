import { describe, expect, test } from 'vitest';
import { hyperflowFiles } from '../../../build/scenario/formats';
import { cli } from '../../helpers/cli';
import { ask, startedEngine } from '../../helpers/desk';
import { world } from '../../helpers/setup';
import { expectInOrder } from '../../helpers/text';
import { sample } from '../../helpers/world';

const AGENTS = ['claude', 'codex', 'gemini', 'opencode'];
const gsd = (folder = '') =>
  world.codeRepo().write({ [`${folder}.planning/HANDOFF.json`]: sample('gsd.json') });

test.each([
  ['GSD', () => gsd().path, ['/gsd-resume-work', '$gsd-resume-work', '/gsd:resume-work', '/gsd-resume-work']],
  [
    'hyperflow',
    () => world.codeRepo().write(hyperflowFiles('split', '# Split', { base_ref: 'HEAD' })).path,
    ['/hyperflow:handoff pickup split', ...Array(3).fill('hyperflow handoff pickup split')],
  ],
  [
    'gstack',
    () => world.write('home/.gstack/projects/shop/checkpoints/1-$(x).md', sample('gstack.md')),
    [
      '/context-restore 1-x',
      '$context-restore 1-x',
      ...Array(2).fill('Use the context-restore skill for 1-x'),
    ],
  ],
])("%s's prompt is worded for each agent", async (_, save, texts) => {
  const target = save();
  const prompts = await Promise.all(AGENTS.map((agent) => ask('report.prompt', { target, agent })));
  expect(prompts.map(({ exact }) => exact)).toEqual(texts);
});

test('an unknown agent is refused, and the known ones are named', async () =>
  expect(await cli.run('prompt', gsd().path, '--agent', 'other')).toMatchObject({
    code: 2,
    err: expect.stringContaining(AGENTS.join(', ')),
  }));

test('what is shown, copied and printed follows the chosen agent', async () => {
  const repo = gsd();
  const { engine, asked, checkedRow } = await startedEngine();
  const { id } = await checkedRow();
  await engine.call('settings.setPreferences', { agent: 'codex' });
  await engine.call('handoff.copyPrompt', { id });
  expect((await engine.call('handoff.detail', { id })).prompt).toBe('$gsd-resume-work');
  expect(asked).toEqual([['copy', '$gsd-resume-work']]);
  expect((await cli.run('prompt', repo.path)).out).toBe('$gsd-resume-work\n');
});

test('a command is worded for the agent that it starts, in the folder that holds .planning', async () => {
  const repo = gsd('services/mail/');
  const { engine, asked, checkedRow } = await startedEngine();
  await engine.call('handoff.copyCommand', { id: (await checkedRow()).id, agent: 'gemini', shell: 'posix' });
  expect(asked[0][1]).toContain(repo.file('services/mail'));
  expect(asked[0][1]).toContain('/gsd:resume-work');
});

describe('a .handoff', () => {
  async function copiedBy(call: string, input = {}) {
    const text =
      '# handoff v1\n---\nmission: Ship\ncontinue_from: a.txt\nstop_rule: Tests pass\n---\nFILES\nsrc/b.ts\nPASTE\nOpen the files above.\nRULES\npace: slow\n';
    world.codeRepo().write({ 'go.handoff': text });
    const { engine, asked, checkedRow } = await startedEngine();
    await engine.call(call, { id: (await checkedRow()).id, ...input });
    return asked[0][1];
  }

  test('gives a copy only its PASTE', async () => {
    expect(await copiedBy('handoff.copyPrompt')).toBe('Open the files above.');
  });

  test('gives an agent that is started on it its files, rules and stop rule too', async () => {
    const command = await copiedBy('handoff.copyCommand', { agent: 'claude', shell: 'posix' });
    expectInOrder(command, ['src/b.ts', 'Open the files above.', 'pace: slow', 'Stop rule: Tests pass']);
  });
});
