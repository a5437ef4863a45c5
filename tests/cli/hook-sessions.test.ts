// What the hook makes of each kind of event, and what it records.
import { readFileSync, statSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { agentProcess } from '../helpers/agent-process';
import { cli } from '../helpers/cli';
import { ask } from '../helpers/desk';
import { world } from '../helpers/setup';
import { checkpointsOf, event } from '../helpers/snapshots';
import { FAKE_TOKEN, imprint, isPosix } from '../helpers/world';

const env = { HANDOFF_DESK_HOOK_TIMEOUT_MS: '60000' };
const send = (via, fields, prefix = '') =>
  world.run(['hook', via], { input: prefix + JSON.stringify(fields), env }).out;

test('a start after a compaction gives no notice, and one that resumes does', () => {
  const { repo } = world.dirty();
  const start = (source) =>
    send('claude', { hook_event_name: 'SessionStart', cwd: repo.path, session_id: 's', source });
  expect(start('compact')).toBe('');
  expect(start('resume')).toContain('Fix the export');
});

// Cursor needs an account, so these are the payloads of its manual.
describe('Cursor', () => {
  const about = (...repos) => ({
    ...{ conversation_id: 'c1', generation_id: 'g1', cursor_version: '3.1', transcript_path: null },
    workspace_roots: repos.map(({ path }) => path),
  });

  test.each([
    ['claude', 'cursor'],
    ['cursor', 'claude'],
  ])('gets its notice through the hook of %s, and none again through that of %s', (first, second) => {
    const start = { hook_event_name: 'sessionStart', ...about(world.dirty().repo) };
    expect(JSON.parse(send(first, start, '\ufeff'))).toEqual({
      additional_context: expect.stringContaining('Fix the export'),
    });
    expect(send(second, start)).toBe('');
    expect(send(first, { ...start, conversation_id: 'c2' })).toContain('Fix the export');
  });

  test('gets one notice where both hooks run at once', async () => {
    const { repo } = world.dirty();
    const agents = ['claude', 'cursor'].map((via) =>
      agentProcess(world, via, { id: 'c1', folder: undefined }),
    );
    const outputs = await Promise.all(agents.map((agent) => agent.send('sessionStart', about(repo))));
    expect(outputs.filter(Boolean)).toHaveLength(1);
  });

  test('has a checkpoint taken of each root of its workspace, in its own name', () => {
    const repos = ['shop', 'rope'].map((name) => world.repo(name).write({ 'a.txt': 'two\n' }));
    send('claude', { hook_event_name: 'stop', status: 'completed', ...about(...repos) });
    for (const repo of repos)
      expect(checkpointsOf(repo)).toMatchObject([{ event: { agent: 'cursor', session: 'c1' } }]);
  });

  test.each([
    [
      'window_close',
      [{ title: 'Wire the lamp', repo: { name: 'rope' }, session: { agent: 'cursor', ending: 'mid-turn' } }],
    ],
    ['user_close', []],
  ])('ending a turn by %s', async (reason, expected) => {
    const [shop, rope] = [world.repo(), world.repo('rope')];
    send('cursor', { hook_event_name: 'beforeSubmitPrompt', prompt: 'Wire the lamp', ...about(shop, rope) });
    send('cursor', { hook_event_name: 'afterFileEdit', file_path: rope.file('a.txt'), ...about(shop, rope) });
    send('cursor', { hook_event_name: 'sessionEnd', reason, ...about(shop, rope) });
    expect(await cli.list()).toMatchObject(expected);
  });

  test("has its hooks added beside the user's, whose file comes back byte for byte", async () => {
    const text = '{\n  "version": 1,\n  "hooks": {\n    "stop": [{ "command": "say done" }]\n  }\n}\n';
    const path = world.write('home/.cursor/hooks.json', text);
    await ask('agents.connect', { agent: 'cursor', isConnected: true });
    const own = { command: expect.stringContaining('hook cursor') };
    expect(JSON.parse(readFileSync(path, 'utf8')).hooks).toMatchObject({
      stop: [{ command: 'say done' }, own],
      sessionStart: [own],
    });
    await ask('agents.connect', { agent: 'cursor', isConnected: false });
    expect(readFileSync(path, 'utf8')).toBe(text);
  });
});

describe('the record', () => {
  const request = (repo, fields = {}) =>
    event('UserPromptSubmit', repo, { prompt: `Use ${FAKE_TOKEN} here`, ...fields });

  test('holds a request without its secrets, for its owner alone', async () => {
    await request(world.repo());
    expect(world.records()).toContain('Use •••••• here');
    if (isPosix) expect(statSync(world.path('data/sessions/claude.s1.jsonl')).mode & 0o777).toBe(0o600);
  });

  test.each([{ preferences: { snapshots: false } }, { sources: { session: { isOn: false } } }])(
    'holds none with %j',
    async (settings) => {
      world.write('data/settings.json', JSON.stringify({ version: 1, ...settings }));
      await request(world.repo());
      expect(world.records()).toContain('turn-start');
      expect(world.records()).not.toContain('Use');
    },
  );

  test('is not written for an id that is a path, and the checkpoint is still taken', async () => {
    const repo = world.repo();
    await request(repo, { session_id: '../../escape' });
    expect(imprint(world.root).join()).not.toContain('escape');
    expect(checkpointsOf(repo)).toHaveLength(1);
  });
});
