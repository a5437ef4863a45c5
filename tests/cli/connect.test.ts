import {
  chmodSync,
  existsSync,
  lstatSync,
  mkdirSync,
  readFileSync,
  rmSync,
  statSync,
  symlinkSync,
} from 'node:fs';
import { dirname } from 'node:path';
import { describe, expect, test } from 'vitest';
import { ask } from '../helpers/desk';
import { world } from '../helpers/setup';
import { imprint, isPosix, PROJECT } from '../helpers/world';

const FILES = {
  claude: 'home/.claude/settings.json',
  codex: 'home/.codex/hooks.json',
  gemini: 'home/.gemini/settings.json',
  opencode: 'home/.config/opencode/plugins/handoff-desk.js',
  copilot: 'home/.copilot/hooks/handoff-desk.json',
  cursor: 'home/.cursor/hooks.json',
  pi: 'home/.pi/agent/extensions/handoff-desk.js',
};
const read = (agent) => readFileSync(world.path(FILES[agent]), 'utf8');
const set = (agent, isConnected) => ask('agents.connect', { agent, isConnected });
const stateOf = (agent) =>
  world
    .cli('connect')
    .out.split('\n')
    .find((line) => line.startsWith(agent));

const THEIRS = { type: 'command', command: 'say done' };
const CONFIG = {
  model: 'big',
  hooks: { Stop: [{ hooks: [THEIRS] }], PreToolUse: [{ matcher: 'Bash', hooks: [THEIRS] }] },
};

describe.each(Object.keys(FILES))('%s', (agent) => {
  test('a dry run shows the file and the command, and changes nothing', () => {
    const { out } = world.cli('connect', agent, '--dry-run');
    expect(out).toContain(FILES[agent].replace('home', '~'));
    expect(out).toContain('.handoff-desk/run.cmd');
    expect(imprint(world.home)).toEqual([]);
  });

  test('connecting twice is connecting once', () => {
    world.cli('connect', agent);
    const before = imprint(world.home);
    expect(world.cli('connect', agent)).toMatchObject({
      code: 0,
      out: expect.stringContaining('connected already'),
    });
    expect(imprint(world.home)).toEqual(before);
    expect(stateOf(agent)).toContain('Connected');
  });

  test('connecting can be undone', () => {
    expect(world.cli('connect', agent).code).toBe(0);
    world.cli('connect', agent, '--remove');
    expect(existsSync(world.path(FILES[agent]))).toBe(false);
  });

  test('removing what is not there makes no file', () => {
    expect(world.cli('connect', agent, '--remove').code).toBe(0);
    expect(imprint(world.home)).toEqual([]);
  });

  test('the file names nothing of this machine, so another can share it', async () => {
    await set(agent, true);
    for (const own of [world.root, PROJECT, process.execPath])
      expect(read(agent)).not.toContain(JSON.stringify(own).slice(1, -1));
  });
});

describe.each([
  ['claude', 'Stop'],
  ['cursor', 'stop'],
])("what %s's user had left empty", (agent, event) => {
  test.each([
    '',
    ' \n',
    '{}\n',
    '{ }',
    '{\r\n}\r\n',
    '{\n  "version": 1\n}\n',
    '{"hooks":{}}',
    '{\n  "hooks": {\n  }\n}\n',
    `{"hooks": {"${event}": []}}`,
    `{\n\t"hooks": {\n\t\t"Other": [],\n\t\t"${event}": [ ]\n\t}\n}`,
    `{"hooks": {"${event}": [{"hooks": []}]}}`,
  ])('comes back byte for byte: %j', async (text) => {
    world.write(FILES[agent], text);
    expect((await set(agent, true)).state).toBe('connected');
    await set(agent, false);
    expect(read(agent)).toBe(text);
  });

  test.each([{}, { hooks: {} }, { hooks: { [event]: [] } }])(
    'comes back after the agent has rewritten the file: %j',
    async (config) => {
      world.write(FILES[agent], JSON.stringify(config));
      await set(agent, true);
      world.write(FILES[agent], JSON.stringify(JSON.parse(read(agent))));
      await set(agent, false);
      expect(JSON.parse(read(agent))).toEqual(config);
    },
  );
});

test.each([
  ['two spaces', `${JSON.stringify(CONFIG, null, 2)}\n`],
  ['tabs and CRLF', JSON.stringify(CONFIG, null, '\t').replaceAll('\n', '\r\n')],
  ['one line', JSON.stringify(CONFIG)],
  ['a byte order mark', `\ufeff${JSON.stringify(CONFIG, null, 4)}`],
  ['no hooks', '{ "a" : [1,2 ],  "n": 1.50, "é": "\\u00e9" }\n\n'],
  ['nothing in it', '{}'],
])('a config with %s keeps what it held, and comes back byte for byte', async (_, text) => {
  world.write(FILES.claude, text);
  const parse = (json) => JSON.parse(json.replace(/^\ufeff/, ''));
  await set('claude', true);
  const { hooks, ...rest } = parse(read('claude'));
  const { hooks: theirs = {}, ...others } = parse(text);
  expect(rest).toEqual(others);
  for (const [event, groups] of Object.entries(theirs)) expect(hooks[event].slice(0, 1)).toEqual(groups);
  expect(Object.keys(hooks)).toEqual(expect.arrayContaining(['SessionStart', 'Stop', 'StopFailure']));
  await set('claude', false);
  expect(read('claude')).toBe(text);
});

test.each([
  '// Mine\n{\n  "a": 1 // why\n  /* last */\n}\n',
  '{ // none yet\n}',
  '{\n  "hooks": {\n    "BeforeTool": [] // off\n  }\n}',
])("Gemini's comments stay where they are in %j", async (text) => {
  world.write(FILES.gemini, text);
  expect((await set('gemini', true)).state).toBe('connected');
  await set('gemini', false);
  expect(read('gemini')).toBe(text);
});

test('hooks that the user added beside ours stay', async () => {
  await set('claude', true);
  const config = JSON.parse(read('claude'));
  const own = { type: 'command', command: 'handoff-desk hook claude; say hi' };
  config.hooks.Stop[0].hooks.push(THEIRS);
  config.hooks.SessionStart.push({ hooks: [own] });
  world.write(FILES.claude, JSON.stringify(config, null, 2));
  await set('claude', false);
  expect(JSON.parse(read('claude'))).toEqual({
    hooks: { SessionStart: [{ hooks: [own] }], Stop: [{ hooks: [THEIRS] }] },
  });
});

test.each([
  ['claude', '{\n"model": ', 'not valid JSON'],
  ['claude', '{ // Claude Code cannot read this\n}', 'not valid JSON'],
  ['gemini', '{"a": 1,}', 'not valid JSON'],
  ['codex', '[]', 'not an object'],
  ['codex', '{"hooks": []}', '"hooks" is not an object'],
  ['claude', '{"hooks": {"Stop": {}}}', '"hooks.Stop" is not a list'],
  ['claude', Buffer.from('\ufeff{}', 'utf16le'), 'not saved as UTF-8'],
  ['claude', Buffer.from('{"a": "é"}', 'latin1'), 'not saved as UTF-8'],
  ['opencode', 'export const Mine = () => ({});', 'did not write'],
])("%s's config %j is refused and left alone", (agent, content, cause) => {
  const path = world.write(FILES[agent], content);
  const { code, err } = world.cli('connect', agent);
  expect(code).toBe(2);
  expect(err).toContain(`${path} was not changed`);
  expect(err).toContain(cause);
  expect(readFileSync(path)).toEqual(Buffer.from(content));
});

test.runIf(isPosix)('a linked config stays a link, and keeps its mode', async () => {
  const [target, link] = [world.write('dotfiles/claude.json', '{}'), world.path(FILES.claude)];
  chmodSync(target, 0o600);
  mkdirSync(dirname(link));
  symlinkSync(target, link);
  await set('claude', true);
  expect(lstatSync(link).isSymbolicLink()).toBe(true);
  expect(readFileSync(target, 'utf8')).toContain('SessionStart');
  expect(statSync(target).mode & 0o777).toBe(0o600);
});

test.runIf(isPosix)('a config that we made and the user has linked is emptied, not unlinked', async () => {
  await set('codex', true);
  const target = world.write('dotfiles/hooks.json', read('codex'));
  rmSync(world.path(FILES.codex));
  symlinkSync(target, world.path(FILES.codex));
  await set('codex', false);
  expect([read('codex'), readFileSync(target, 'utf8')]).toEqual(['{}\n', '{}\n']);
});

test("Codex's user is told to approve the hooks", () => {
  expect(world.cli('connect', 'codex').out).toContain('approve them: type /hooks');
});

test('a setting that turns all hooks off is pointed out', () => {
  world.write(FILES.claude, '{"disableAllHooks": true}');
  expect(world.cli('connect', 'claude').out).toContain('disableAllHooks');
});

test('no other command connects anything', () => {
  const { repo, file } = world.dirty();
  const before = imprint(world.home);
  for (const args of [['list'], ['status', repo.path], ['check', file], ['connect']]) world.cli(...args);
  expect(imprint(world.home)).toEqual(before);
});
