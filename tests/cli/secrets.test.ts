// Keys stay out of what we store and write, and code stays readable there.
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { cli } from '../helpers/cli';
import { continued, expectValid } from '../helpers/continued';
import { loadedDesk } from '../helpers/desk';
import { CODE, KEYS, NAMED, noise } from '../helpers/keys';
import { world } from '../helpers/setup';
import { CLI, isPosix } from '../helpers/world';

const SECRETS = [...KEYS.map(([, prefix, rest]) => [prefix, rest]), ...NAMED];
const ALL = SECRETS.map(([before, value]) => `${before}${value} and`).join('\n');
const [stripe, npm] = [`sk_live_${noise(24)}`, `npm_${noise(36)}`];

function expectNoSecret(text: string) {
  for (const [before, value] of SECRETS) expect(text, before).not.toContain(value.slice(-10));
}

async function write(...args: string[]) {
  const { out, err } = await cli.run('new', ...args);
  const file = out.trim();
  expectValid(file);
  if (isPosix) expect(statSync(file).mode & 0o777).toBe(0o600);
  return { file, err, text: readFileSync(file, 'utf8') };
}

const hook = (name: string, cwd: string, fields = {}) =>
  world.run(['hook', 'claude'], {
    input: JSON.stringify({ hook_event_name: name, cwd, session_id: 's1', ...fields }),
    env: { HANDOFF_DESK_HOOK_TIMEOUT_MS: '60000' },
  }).out;

test('no key of a session reaches the list, the notice or a handoff', async () => {
  const repo = world.repo();
  const { path } = world.claude(repo).ask(ALL).reply(ALL).ask(`Then ${stripe}`).hitUsageLimit();
  expectNoSecret(JSON.stringify(await cli.list()));
  expectNoSecret(hook('SessionStart', repo.path, { source: 'startup' }));
  const { text, err } = await write('--from', path);
  expectNoSecret(text + err);
});

describe('the turn hook', () => {
  test('stores no key', () => {
    hook('UserPromptSubmit', world.repo().path, { prompt: `Deploy ${ALL}` });
    expect(world.records()).toContain('Deploy');
    for (const name of readdirSync(world.data, { recursive: true, encoding: 'utf8' }))
      if (statSync(join(world.data, name)).isFile())
        expectNoSecret(readFileSync(join(world.data, name), 'latin1'));
  });

  test('of an earlier release may have stored one, which is masked when it is read', async () => {
    hook('UserPromptSubmit', world.repo().path, { prompt: 'Deploy with KEY now' });
    const record = world.write('data/sessions/claude.s1.jsonl', world.records().replace('KEY', stripe));
    expect(await cli.check(record)).toMatchObject({ title: 'Deploy with •••••• now' });
  });

  test('has no way to secretlint', () => {
    const bundle = (name: string) => readFileSync(join(dirname(CLI), name), 'utf8');
    expect(bundle('hook.cjs').includes('secretlint')).toBe(false);
    expect(bundle('commands.cjs').includes('secretlint')).toBe(true);
  });
});

describe('the user is told what was masked', () => {
  const text = `Use ${stripe} and ${npm}, then ${stripe} and sk_live_${noise(30)} too`;
  const told = /Masked 3 secrets: a Stripe key \(2\), an npm token\. The handoff says <masked> in \d+ places/;

  test('of a session', async () =>
    expect((await write('--from', world.claude(world.repo()).ask(text).hitUsageLimit().path)).err).toMatch(
      told,
    ));

  test('of another handoff, but not again of the one that continues it', async () => {
    const repo = world.repo().write({ 'HANDOFF.md': `# Deploy\n\n## Next steps\n- ${text}\n` });
    const { file, err } = await write('--from', repo.file('HANDOFF.md'));
    expect(err).toMatch(told);
    expect((await continued(file)).err).toBe('');
  });

  test("of typed text, which stays out of the file's name too", async () => {
    const written = await write(world.repo().path, '--title', `Use ${npm}`, '--next', text, '--force');
    expect(written.err).toMatch(/Masked 3 secrets: an npm token, a Stripe key \(2\)/);
    expect(JSON.stringify(written).toLowerCase()).not.toContain(noise(10).toLowerCase());
  });
});

describe('code', () => {
  const expectReadable = (text: string) => {
    for (const line of CODE) expect(text.replaceAll('\\', '')).toContain(line);
  };

  test("of a session stays readable, and passes mstack's checker", async () => {
    const session = world.claude(world.repo()).ask(CODE.join('\n')).ask(CODE[0]).hitUsageLimit();
    const first = await continued(session.path);
    expect(first.err).toBe('');
    expectReadable(first.text);
    expectReadable((await continued(first.file)).text);
  });

  test('that is typed needs no --force, and is read back as it was typed', async () => {
    const [line, gate] = [`Use ${CODE[0]}`, 'deploy --token=/run/secrets/deploy'];
    const typed = ['--title', line, '--next', line, '--gate', gate, '--goal', CODE.join('\n')];
    const { file, text, err } = await write(world.repo().path, ...typed);
    expect(err).toBe('');
    expectReadable(text);
    expect(await cli.check(file)).toMatchObject({ title: line, nextStep: line, gates: [{ command: gate }] });
  });
});

test.each([
  ['a key that was not masked then', `Is ${stripe} still good?`, `Is ${stripe} still good?`],
  ['code that was masked then', 'Is token = config.token right?', 'Is token = •••••• right?'],
])('an answer to a question with %s still stands, and can be taken back', async (_, asked, stored) => {
  const text = `# Deploy\n\n## Next steps\n- Go on\n\n## Open questions\n- ${asked}\n- Is it late?\n`;
  const repo = world.codeRepo().write({ 'HANDOFF.md': text });
  const file = repo.file('HANDOFF.md');
  const { desk, idOf } = await loadedDesk();
  await desk.mark([idOf(file)], { answers: [{ question: stored, answer: 'Yes' }] });
  expect((await cli.check(file)).answers).toMatchObject([{ text: 'Yes' }]);
  repo.write({ 'HANDOFF.md': text.replace('Go on', 'Go on at once') });
  expect((await cli.check(file)).answers).toMatchObject([{ text: 'Yes' }]);
  await cli.run('answer', file, '1', '');
  expect((await cli.check(file)).answers).toEqual([]);
});
