// The lines in the agents' configs, run as the agents run them.
import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, renameSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { describe, expect, test } from 'vitest';
import { findProgram } from '../../electron/common/programs';
import { callersShell, shellCommand, withVariable } from '../../electron/common/shell';
import { homeFolders } from '../../electron/engine/agents/common/shim';
import { shimScript } from '../../electron/engine/agents/common/shim-script';
import { ask } from '../helpers/desk';
import { world } from '../helpers/setup';
import { CLI, imprint, isPosix, SAMPLES } from '../helpers/world';

const AWKWARD = `it's "my" $(app)`;
const SHELLS = ['sh', 'bash', 'zsh', 'fish', 'pwsh'].flatMap((name) => findProgram(name) ?? []);
const PWSH = findProgram('pwsh');

const settings = (home = world.home) => join(home, '.claude', 'settings.json');
const lineIn = (path = settings()) =>
  JSON.parse(readFileSync(path, 'utf8')).hooks.SessionStart[0].hooks[0].command;

const runAs = (install: string, args: string[], env = {}) =>
  spawnSync(process.execPath, [install, ...args], { env: { ...world.env, ...env }, encoding: 'utf8' });

/** With none of our variables, and neither us nor Node on the PATH. */
function inShell(line: string, repo: { path: string }, { shell = '/bin/sh', home = world.home } = {}) {
  const PATH = existsSync(world.path('only')) ? world.path('only') : world.pathWith('git', 'dirname');
  return spawnSync(shell, ['-c', line], {
    cwd: repo.path,
    env: {
      ...{ HOME: home, TMPDIR: world.temp, PATH, HANDOFF_DESK_HOOK_TIMEOUT_MS: '60000' },
      ...{ POWERSHELL_TELEMETRY_OPTOUT: '1', POWERSHELL_UPDATECHECK: 'Off' },
    },
    input: JSON.stringify({ hook_event_name: 'SessionStart', cwd: repo.path }),
    encoding: 'utf8',
  });
}

const TOLD = { status: 0, stdout: expect.stringContaining('Fix the export') };
const SILENT = { status: 0, stdout: '' };
const typedIn = ({ stdout }) =>
  /for handoff-desk type: (.*)/.exec(JSON.parse(stdout).hookSpecificOutput.additionalContext)[1];

describe.runIf(isPosix)('a hook', () => {
  test.each(SHELLS)('and the command in its notice work in %s, from an awkward folder', (shell) => {
    const { repo } = world.dirty();
    world.write(settings(), '{}');
    runAs(world.install(AWKWARD), ['connect', 'claude']);
    const reply = inShell(lineIn(), repo, { shell });
    expect(reply).toMatchObject(TOLD);
    expect(existsSync(join(world.data, 'checkpoints.db'))).toBe(true);
    expect(inShell(`${typedIn(reply)} status`, repo, { shell })).toMatchObject(TOLD);

    rmSync(join(world.home, '.handoff-desk'), { recursive: true });
    expect(inShell(lineIn(), repo, { shell }).status).toBe(0);
  });

  test('does not fail the agent once our install is broken', () => {
    const install = world.install('app');
    runAs(install, ['connect', 'claude']);
    writeFileSync(install, 'process.exit(2)');
    expect(inShell(lineIn(), world.dirty().repo)).toMatchObject(SILENT);
  });

  test('follows a move, by the PATH until the install is next used, and its config never changes', () => {
    const { repo } = world.dirty();
    runAs(world.install('app'), ['connect', 'claude']);
    const before = imprint(dirname(settings()));
    renameSync(world.path('app'), world.path('moved'));
    expect(inShell(lineIn(), repo)).toMatchObject(SILENT);

    const onPath = world.script('only/handoff-desk', `exec '${process.execPath}' '${CLI}' "$@"`);
    expect(inShell(lineIn(), repo)).toMatchObject(TOLD);
    rmSync(onPath);

    runAs(world.path('moved/cli.cjs'), ['list']);
    expect(inShell(lineIn(), repo)).toMatchObject(TOLD);
    expect(imprint(dirname(settings()))).toEqual(before);
  });

  test('outlasts the Node that it was connected with', () => {
    const gone = { words: [world.path('gone/node'), CLI], isPackage: false, dataFolder: world.data };
    const shim = world.script('shim', shimScript(gone, 'linux', world.home));
    symlinkSync(process.execPath, join(world.pathWith('git'), 'node'));
    expect(inShell(`${shim} hook claude`, world.dirty().repo)).toMatchObject(TOLD);
  });

  test('is not turned to another data folder unless the user connects from there', () => {
    const { repo } = world.dirty();
    const other = { HANDOFF_DESK_HOME: world.path('other') };
    world.cli('connect', 'claude');
    expect(runAs(CLI, ['connect'], other).stdout).toMatch(
      /claude +Needs reconnecting.*\n.*another data folder/,
    );
    inShell(lineIn(), repo);
    expect(existsSync(world.path('other/checkpoints.db'))).toBe(false);

    expect(runAs(CLI, ['connect', 'claude'], other).stdout).toContain('Writes ~/.handoff-desk/run.cmd');
    inShell(lineIn(), repo);
    expect(existsSync(world.path('other/checkpoints.db'))).toBe(true);
  });

  test('in a file that two machines share is connected on both, each to its own data', () => {
    const { repo } = world.dirty();
    world.cli('connect', 'claude');
    const text = readFileSync(settings(), 'utf8');
    const home = world.path('laptop');
    const laptop = { HOME: home, HANDOFF_DESK_HOME: join(home, 'data') };
    mkdirSync(dirname(settings(home)), { recursive: true });
    symlinkSync(settings(), settings(home));
    const install = world.install('laptop/app');

    expect(runAs(install, ['connect'], laptop).stdout).toMatch(/claude +Connected/);
    expect(runAs(install, ['connect', 'claude'], laptop).stdout).toContain('connected already');
    expect(readFileSync(settings(), 'utf8')).toBe(text);
    expect(world.cli('connect').out).toMatch(/claude +Connected/);
    inShell(lineIn(), repo, { home });
    expect([join(home, 'data'), world.data].map((data) => existsSync(join(data, 'checkpoints.db')))).toEqual([
      true,
      false,
    ]);
  });

  test("is never written with a path in npx's cache", () => {
    const passing = world.install('.npm/_npx/0a1b/node_modules/handoff-desk');
    const { status, stderr } = runAs(passing, ['connect', 'claude']);
    expect([status, stderr]).toEqual([2, expect.stringContaining('npm install -g')]);
    expect(imprint(world.home)).toEqual([]);

    world.cli('connect', 'claude');
    expect(runAs(passing, ['connect', 'codex']).status).toBe(0);
    expect(readFileSync(join(world.home, '.handoff-desk/run.cmd'), 'utf8')).toContain(CLI);
  });
});

describe.runIf(isPosix)('what release 8131896 installed', () => {
  function unpack(path: string) {
    const text = execFileSync('tar', ['-xzOf', resolve(SAMPLES, 'release-8131896/home.tar.gz'), path]);
    const here = String(text)
      .replaceAll('/usr/bin/node', process.execPath)
      .replaceAll('/tmp/handoff-desk-sample/install/cli.cjs', CLI)
      .replaceAll('/tmp/handoff-desk-sample', world.root);
    return world.write(path, here);
  }

  test.each([
    ['claude', 'home/.claude/settings.json'],
    ['codex', 'home/.codex/hooks.json'],
    ['gemini', 'home/.gemini/settings.json'],
  ])('for %s still works, and is replaced, not doubled', async (agent, name) => {
    const { repo } = world.dirty();
    const path = unpack(name);
    const reply = inShell(lineIn(path), repo);
    expect(reply).toMatchObject(TOLD);
    expect(inShell(`${typedIn(reply)} status`, repo)).toMatchObject(TOLD);

    const handlers = () => readFileSync(path, 'utf8').match(/"command":/g).length;
    const before = handlers();
    expect((await ask('agents.connect', { agent, isConnected: true })).state).toBe('connected');
    expect(handlers()).toBe(before);
    expect(readFileSync(path, 'utf8')).not.toContain(CLI);
  });

  test('for opencode still works', () => {
    const { repo } = world.dirty();
    const plugin = world.write(
      'plugin.mjs',
      readFileSync(unpack('home/.config/opencode/plugins/handoff-desk.js')),
    );
    const script = `const { HandoffDesk } = await import('${pathToFileURL(plugin)}');
      const system = [];
      await (await HandoffDesk({ directory: '${repo.path}' }))['experimental.chat.system.transform']({ sessionID: 's' }, { system });
      console.log(system);`;
    expect(inShell(`'${process.execPath}' '${world.write('opencode.mjs', script)}'`, repo)).toMatchObject(
      TOLD,
    );
  });
});

describe.runIf(process.platform === 'linux')('installing the command', () => {
  const link = (folder = '.local/bin') => join(world.home, folder, 'handoff-desk');
  function install(folder = '.local/bin') {
    process.env.SHELL = '/bin/sh';
    world.write('home/.profile', `PATH='${dirname(link(folder))}':/usr/bin:/bin`);
    return ask('system.installCommand', undefined);
  }

  test('takes a folder on the PATH, and replaces a link that leads nowhere', async () => {
    mkdirSync(dirname(link('bin')));
    symlinkSync('/moved/away', link('bin'));
    expect(await install('bin')).toBe('Installed ~/bin/handoff-desk.');
    expect(await install('bin')).toContain('on your PATH already');
  });

  test('says what to add where there is no such folder, each time', async () => {
    for (let time = 0; time < 2; time++) expect(await install('elsewhere')).toContain('export PATH=');
  });

  test("does not turn the agents' hooks to another data folder", async () => {
    runAs(CLI, ['connect', 'claude'], { HANDOFF_DESK_HOME: world.path('other') });
    await install();
    expect(readFileSync(link(), 'utf8')).toContain(world.path('other'));
  });

  test("leaves a file of the user's alone", async () => {
    world.write(link(), 'mine');
    await expect(install()).rejects.toThrow(link());
    expect(readFileSync(link(), 'utf8')).toBe('mine');
  });

  test('gives a command that says when the app has gone, and does not call itself', async () => {
    await install();
    runAs(world.install('app'), ['list']);
    rmSync(world.path('app'), { recursive: true });
    expect(spawnSync(link(), ['list'], { env: { PATH: dirname(link()) }, encoding: 'utf8' })).toMatchObject({
      status: 127,
      stderr: expect.stringContaining('has moved'),
    });
  });
});

describe('on Windows', () => {
  const batch = (program: string) =>
    shimScript(
      { words: [program, 'C:\\100%\\cli.cjs'], isPackage: true, dataFolder: null },
      'win32',
      'C:\\Users\\José',
    );

  test('the shim changes the code page only for a name outside the home folder', () => {
    expect(batch('C:\\Users\\José\\app.exe')).toMatch(/^[\r\n -~]+$/);
    expect(batch('C:\\Users\\José\\app.exe')).not.toContain('chcp');
    expect(batch('D:\\Программы\\app.exe')).toMatch(/chcp 65001[^]*Программы[^]*100%%[^]*chcp %/);
  });

  test('it goes into each folder that a shell may take for ~', () => {
    const env = { HOME: 'C:\\Users\\me', HOMEDRIVE: 'H:', HOMEPATH: '\\' };
    expect(homeFolders('win32', env, 'C:\\Users\\me')).toEqual(['C:\\Users\\me', 'H:\\']);
    expect(homeFolders('linux', env, '/home/me')).toEqual(['/home/me']);
  });

  test('an agent is given commands for PowerShell, unless it works in Git Bash', () => {
    expect([{}, { MSYSTEM: 'MINGW64' }].map((env) => callersShell('win32', env))).toEqual([
      'powershell',
      'posix',
    ]);
    expect(shellCommand(['C:\\Program Files\\a.cmd', 'x'], 'powershell')).toBe(
      "& 'C:\\Program Files\\a.cmd' x",
    );
  });

  test.runIf(isPosix && PWSH)('PowerShell runs a command that is spelled out', () => {
    const command = shellCommand([process.execPath, world.install(AWKWARD), 'status'], 'powershell');
    const line = withVariable('HANDOFF_DESK_HOME', world.data, command, 'powershell');
    expect(inShell(line, world.dirty().repo, { shell: PWSH })).toMatchObject(TOLD);
  });
});
