import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { findProgram } from '../../../electron/common/programs';
import { knownAgent } from '../../../electron/engine/agents';
import { noteHeader, notePath, readNote } from '../../../electron/engine/agents/launch/notes';
import { powerShellArguments, powerShellScript } from '../../../electron/engine/agents/launch/scripts';
import { findStarter, startAgent } from '../../../electron/engine/agents/launch/start';
import { cli } from '../../helpers/cli';
import { startedEngine } from '../../helpers/desk';
import { world } from '../../helpers/setup';
import { FAKE_TOKEN } from '../../helpers/world';

const AWKWARD = `it's "a" $(touch ran); \`x\` é\n%PATH% \\" end`;
const RUNS_ITS_SCRIPT = 'shift; exec "$@"';
const RECORD = (file) => `printf '%s\\0' "$(pwd -P)" "$@" >> '${file}'`;

/** A terminal and an agent that do what they are given, and a login shell. */
function install({ terminal = RUNS_ITS_SCRIPT, agent = RECORD(world.path('record')), shell = 'bash' } = {}) {
  process.env.TERMINAL = world.script('bin/terminal', terminal);
  process.env.SHELL = findProgram(shell);
  process.env.PATH = `${world.path('bin')}:${world.env.PATH}`;
  world.script('bin/codex', agent);
  return () => readFileSync(world.path('record'), 'utf8').split('\0').slice(0, -1);
}

const start = async (prompt = 'Go on', waitMs?) =>
  startAgent(await findStarter(knownAgent('codex'), ''), world.temp, { prompt, handoffPath: null }, waitMs);

describe.runIf(process.platform === 'linux')('a launch', () => {
  const PROFILES = {
    bash: ['.bash_profile', 'export PATH="$HOME/nvm:$PATH" FROM_PROFILE=yes'],
    zsh: ['.zshrc', 'export PATH="$HOME/nvm:$PATH" FROM_PROFILE=yes'],
    fish: ['.config/fish/config.fish', 'set -gx PATH $HOME/nvm $PATH; set -gx FROM_PROFILE yes'],
  };
  for (const [shell, [file, profile]] of Object.entries(PROFILES)) {
    test.runIf(findProgram(shell))(
      `has the PATH and variables of ${shell}'s profile, before the desktop's`,
      async () => {
        const recorded = install({ shell, agent: 'exit 9' });
        world.write(join('home', file), profile);
        world.script('bin/node', 'echo system');
        world.script('bin/only-here', 'echo desktop');
        world.script('home/nvm/node', 'echo nvm');
        world.script(
          'home/nvm/codex',
          `set -- "$(node)" "$FROM_PROFILE" "$(only-here)" "$@"; ${RECORD(world.path('record'))}`,
        );
        await start(AWKWARD);
        expect(recorded()).toEqual([world.temp, 'nvm', 'yes', 'desktop', AWKWARD]);
      },
    );
  }

  test('gives a long prompt as a file', async () => {
    const recorded = install();
    const prompt = 'é'.repeat(200_000);
    await start(prompt);
    const [, path] = /in (\S+)\. Read/.exec(recorded()[1]);
    expect(readFileSync(path, 'utf8')).toBe(prompt);
  });

  test('succeeds where the terminal hands over to a server and exits', async () => {
    const recorded = install({ terminal: 'shift; (sleep 1; "$@") </dev/null &' });
    await start();
    expect(recorded()).toEqual([world.temp, 'Go on']);
  });

  test.each([
    ['the terminal fails at once', { terminal: 'exit 1' }, 'terminal would not start'],
    ['the terminal fails a second later', { terminal: 'sleep 1; exit 1' }, 'terminal would not start'],
    [
      'the terminal fails after it ran the script',
      { terminal: 'shift; "$@"; exit 1' },
      'terminal would not start',
    ],
    ['the agent fails at once', { agent: 'exit 3' }, 'Codex exited immediately, with code 3'],
  ])('fails, and is not noted as resumed, when %s', async (_, programs, cause) => {
    install(programs);
    const { file } = world.dirty();
    const { engine, checkedRow } = await startedEngine();
    const { id } = await checkedRow();
    await expect(engine.call('handoff.launch', { id, agent: 'codex', isConfirmed: false })).rejects.toThrow(
      cause,
    );
    expect(await cli.check(file)).toMatchObject({ state: 'pending', resumed: null });
  });

  test('fails when the terminal never runs the script, and leaves none to run late', async () => {
    install({ terminal: 'exit 0' });
    await expect(start('Go on', 200)).rejects.toThrow('Nothing started in terminal');
    expect(readdirSync(join(world.data, 'launch'))).toEqual([]);
  });

  test('notes which agent resumed and when, and a later copy does not erase that', async () => {
    install();
    const { file } = world.dirty();
    const { engine, checkedRow } = await startedEngine();
    const { id } = await checkedRow();
    const before = new Date().toISOString();
    await engine.call('handoff.launch', { id, agent: 'codex', isConfirmed: false });
    await engine.call('handoff.copyPrompt', { id });
    const { resumed } = await cli.check(file);
    expect(resumed.agent).toBe('codex');
    expect(resumed.at >= before).toBe(true);
  });

  test('on a session tells what was masked in the handoff that it wrote', async () => {
    install();
    world.claude(world.repo()).ask(`Deploy with ${FAKE_TOKEN}`).hitUsageLimit();
    const { engine, checkedRow } = await startedEngine();
    const { id } = await checkedRow();
    expect(await engine.call('handoff.launch', { id, agent: 'codex', isConfirmed: true })).toMatchObject({
      masked: { secrets: [{ kind: 'a GitHub token', count: 1 }] },
    });
  });

  test('asked for twice at once, it writes one handoff for a session and starts one agent', async () => {
    const recorded = install();
    const repo = world.repo();
    world.claude(repo).ask('Add CSV export').hitUsageLimit();
    const { engine, checkedRow } = await startedEngine();
    const input = { id: (await checkedRow()).id, agent: 'codex', isConfirmed: false };
    await Promise.all([engine.call('handoff.launch', input), engine.call('handoff.launch', input)]);
    const written = readdirSync(join(world.mstack, 'shop'));
    expect(written).toHaveLength(1);
    expect(recorded()).toEqual([repo.path, expect.stringContaining(written[0])]);
  });

  test('writes no handoff for a session if the agent is missing', async () => {
    install();
    world.claude(world.repo()).ask('Add CSV export').hitUsageLimit();
    const { engine, checkedRow } = await startedEngine();
    const input = { id: (await checkedRow()).id, agent: 'opencode', isConfirmed: false };
    process.env.SHELL = '/bin/false';
    process.env.PATH = `${world.path('bin')}:${world.pathWith('git')}`;
    await expect(engine.call('handoff.launch', input)).rejects.toThrow(
      "opencode is not on your shell's PATH",
    );
    expect(existsSync(world.mstack)).toBe(false);
  });

  test.each([
    ['claude', '--resume'],
    ['codex', 'resume'],
  ])('resumes a session of %s by its id, where it was started', async (agent, word) => {
    const recorded = install();
    world.write('home/.bash_profile', `PATH='${world.path('bin')}':$PATH`);
    world.script('bin/claude', RECORD(world.path('record')));
    const folder = world.repo('shop', { 'api/a.txt': 'a' }).file('api');
    const session = world[agent]({ path: folder }).ask('Add CSV export').hitUsageLimit();
    const { engine, checkedRow } = await startedEngine();
    await engine.call('handoff.resumeSession', { id: (await checkedRow()).id, isConfirmed: false });
    expect(recorded()).toEqual([folder, word, session.id]);
  });
});

test.runIf(process.platform === 'linux' && findProgram('pwsh'))(
  "the Windows script gives a shim like npm's the exact prompt, and notes its exit code",
  () => {
    const own = world.path(`it's [mine]`);
    mkdirSync(own);
    const program = world.script('agent', `${RECORD(world.path('record'))}; exit 4`);
    const shim = world.write('shim.ps1', `& '${program}' $args\nexit $LASTEXITCODE`);
    const paths = {
      script: join(own, 'start.ps1'),
      note: world.write(notePath(own), noteHeader('codex', own)),
    };
    world.write(
      paths.script,
      powerShellScript({ folder: world.temp, program: shim, args: [AWKWARD] }, paths),
    );
    spawnSync('pwsh', powerShellArguments(paths.script), {
      env: { ...world.env, POWERSHELL_TELEMETRY_OPTOUT: '1', POWERSHELL_UPDATECHECK: 'Off' },
    });
    expect(readFileSync(world.path('record'), 'utf8')).toBe(`${world.temp}\0${AWKWARD}\0`);
    expect(readNote(own)).toMatchObject({ agent: 'codex', exitCode: 4 });
    expect(existsSync(paths.script)).toBe(false);
  },
);
