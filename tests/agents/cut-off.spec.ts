import { readFileSync } from 'node:fs';
import { knownAgent } from '../../electron/engine/agents';
import { expect } from '../helpers/window';
import { test } from './agents';

const REQUEST = 'Add CSV export';
const TEXT = 'half of the export\n';
const CHECK = 'make test';

/** How each is given a request, and how the model has it write a file and run the tests. */
const AGENTS = {
  claude: {
    command: ['claude', '-p', REQUEST],
    write: (file_path) => ({ name: 'Write', input: { file_path, content: TEXT } }),
    run: { name: 'Bash', input: { command: CHECK } },
  },
  codex: {
    command: ['codex', 'exec', '--skip-git-repo-check', '--dangerously-bypass-hook-trust', REQUEST],
    write: (path) => ({
      name: 'exec_command',
      input: { cmd: `apply_patch <<E\n*** Begin Patch\n*** Add File: ${path}\n+${TEXT}*** End Patch\nE` },
    }),
    run: { name: 'exec_command', input: { cmd: CHECK } },
  },
  gemini: {
    command: ['gemini', '-y', '-p', REQUEST],
    write: (file_path) => ({ name: 'write_file', input: { file_path, content: TEXT } }),
    run: { name: 'run_shell_command', input: { command: CHECK } },
  },
  copilot: {
    command: ['copilot', '--allow-all-tools', '-p', REQUEST],
    write: (path) => ({ name: 'create', input: { path, file_text: TEXT } }),
    run: { name: 'bash', input: { command: CHECK, description: 'Test' } },
  },
  pi: {
    command: ['pi', '-p', REQUEST],
    write: (path) => ({ name: 'write', input: { path, content: TEXT } }),
    run: { name: 'bash', input: { command: CHECK } },
  },
  opencode: {
    command: ['opencode', 'run', ...REQUEST.split(' ')],
    write: (filePath) => ({ name: 'write', input: { filePath, content: TEXT } }),
  },
  opencode2: {
    command: ['opencode2', 'run', '--standalone', ...REQUEST.split(' ')],
    write: (path) => ({ name: 'write', input: { path, content: TEXT } }),
  },
};

const listed = (world) => expect.poll(() => world.list(), { timeout: 20_000 });

for (const [name, { command, write, run }] of Object.entries(AGENTS)) {
  const agent = name.replace('2', '');

  test(`${name}, started above the repo and killed in a turn, is listed where it edited`, async ({
    world,
    agents,
  }) => {
    const repo = world.repo();
    world.cli('connect', agent);
    await agents.intoTurn(world.path('repos'), command, [write(repo.file('csv.txt')), ...(run ? [run] : [])]);
    expect(world.list()).toEqual([]);

    // A plugin tells of an edit without waiting.
    if (!run) await expect.poll(() => world.records()).toContain('csv.txt');
    agents.endAll();
    await listed(world).toMatchObject([
      {
        title: REQUEST,
        nextStep: REQUEST,
        worktree: repo.path,
        recorded: { branch: 'main' },
        session: { agent, ending: 'mid-turn' },
      },
    ]);
    const text = readFileSync(world.cli('new', '--from', world.list()[0].id).out.trim(), 'utf8');
    expect(text).toContain('- `csv.txt`');
    if (run) expect(text).toMatch(/`make test` failed with exit code \d+, and no edit followed/);
  });

  test(`${name} is listed after its terminal is closed in a turn`, async ({ world, agents }) => {
    const repo = world.repo();
    world.cli('connect', agent);
    await agents.intoTurn(repo.path, command, [write(repo.file('csv.txt'))]);
    agents.endAll('SIGHUP');
    await listed(world).toMatchObject([{ title: REQUEST, session: { agent, ending: 'mid-turn' } }]);
  });

  test(`${name} goes on with a killed session by the arguments that Resume gives it`, async ({
    world,
    agents,
  }) => {
    const repo = world.repo();
    world.cli('connect', agent);
    await agents.intoTurn(repo.path, command, [write(repo.file('csv.txt'))]);
    agents.endAll();
    await listed(world).toHaveLength(1);
    const resume = knownAgent(agent).resumeArguments(world.list()[0].session.id);
    agents.model.forget();
    const flags = command.filter((word) => !REQUEST.includes(word));
    const at = flags.at(-1) === '-p' ? -1 : flags.length;
    await agents.run(repo.path, ...flags.toSpliced(at, 0, ...resume), 'Go on');
    expect(agents.model.heard()).toMatch(/Add CSV export[^]*Go on/);
    await listed(world).toEqual([]);
  });
}

for (const [agent, other, label] of [
  ['claude', '/responses', 'Codex'],
  ['codex', '/messages', 'Claude Code'],
]) {
  async function kill(world, agents) {
    const repo = world.repo();
    await agents.intoTurn(repo.path, AGENTS[agent].command, [AGENTS[agent].write(repo.file('csv.txt'))]);
    expect(world.list()).toEqual([]);
    agents.endAll();
    agents.model.forget();
  }

  test(`with no hooks, ${agent} is listed once it is killed, and is continued in ${label}`, async ({
    world,
    agents,
    open,
  }) => {
    const desk = await open({ env: agents.desktop });
    await kill(world, agents);
    await expect(desk.row(REQUEST)).toContainText(/Interrupted\s*Cut off mid-turn/);
    await desk.row(REQUEST).click();
    await desk.button('Continue').click();
    await desk.button(`Continue in ${label}`).click();
    await expect(desk.detail()).toContainText(`Resumed in ${label}`);
    const [{ prompt }] = world.list();
    await expect.poll(() => agents.model.heard(other)).toContain(prompt);
  });

  test(`Resume opens the very session that ${agent} had when it was killed`, async ({
    world,
    agents,
    open,
  }) => {
    await kill(world, agents);
    await listed(world).toHaveLength(1);
    const [{ session }] = world.list();
    const desk = await open({ env: agents.desktop });
    await desk.button('Continue').click();
    await desk.button('Resume').click();
    await expect(desk.rows()).toHaveCount(0);
    await expect.poll(() => agents.openSessions(agent)).toContain(session.id);
  });
}

for (const name of ['copilot', 'pi', 'opencode', 'opencode2'])
  test(`${name} is listed when it runs out of credit`, async ({ world, agents }) => {
    world.cli('connect', name.replace('2', ''));
    agents.model.state = 'credit';
    await agents.run(world.repo().path, ...AGENTS[name].command);
    await listed(world).toMatchObject([{ title: REQUEST, session: { ending: 'credit' } }]);
  });
