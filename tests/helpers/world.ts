import { spawn, spawnSync, type ChildProcess } from 'node:child_process';
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import {
  chmodSync,
  cpSync,
  existsSync,
  lstatSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  symlinkSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { stateOf, writeMstack, type Story } from '../../build/scenario/mstack';
import { isolatedEnv, Repo, writeFile, type FileSet } from '../../build/scenario/repo';
import { ClaudeSession, CodexSession, type SessionOptions } from '../../build/scenario/sessions';

/** A test runs in its own world, so that no command takes this checkout for the user's repo. */
export const PROJECT = process.cwd();
export const CLI = join(PROJECT, 'dist/cli.cjs');
export const SAMPLES = join(PROJECT, 'tests/samples');
export const isPosix = process.platform !== 'win32';
export const isRoot = process.getuid?.() === 0;
/** A mount of a test's own needs Linux and the right to make a namespace. */
export const canMount = () =>
  spawnSync('unshare', ['-rm', 'mount', '-t', 'tmpfs', 'none', '/mnt']).status === 0;
// With extra certificates, each Node process takes 100 ms longer to start. That would also flatter the benchmark.
const REAL_ENV = { ...process.env, NODE_EXTRA_CA_CERTS: undefined };
const REAL_TEMP = tmpdir();
/** Set by the parts of `npm test -- platforms`. */
export const { TEST_REF_FORMAT, TEST_HASH } = process.env;
const GIT_DEFAULTS = {
  ...(TEST_REF_FORMAT && { GIT_DEFAULT_REF_FORMAT: TEST_REF_FORMAT }),
  ...(TEST_HASH && { GIT_DEFAULT_HASH: TEST_HASH }),
};

export const sample = (name: string) => readFileSync(join(SAMPLES, name), 'utf8');

/** One test's own machine: a home, a temp folder and a data folder. */
export class World {
  env: Record<string, string>;
  home: string;
  temp: string;
  data: string;
  mstack: string;
  /** They are killed when the test ends. */
  processes: ChildProcess[] = [];
  private hasRunHook = false;

  constructor(readonly root = realpathSync.native(mkdtempSync(join(REAL_TEMP, 'hd-')))) {
    this.env = { ...isolatedEnv(root, REAL_ENV), TZ: 'UTC', ...GIT_DEFAULTS };
    this.home = this.env.HOME;
    this.temp = this.env.TMPDIR;
    this.data = this.env.HANDOFF_DESK_HOME;
    this.mstack = join(this.home, '.mstack', 'handoffs');
  }

  path = (...names: string[]) => join(this.root, ...names);

  write = (path: string, content: string | Buffer) => writeFile(resolve(this.root, path), content);

  /** Outside the folders that are scanned, unless `name` says otherwise. */
  repo = (name = 'shop', files: FileSet | null = { 'a.txt': 'one\n' }, ...init: string[]) =>
    Repo.init(resolve(this.root, 'repos', name), this.env, files, ...init);

  codeRepo = (name = 'shop', files: FileSet = { 'a.txt': 'one\n' }) =>
    this.repo(join(this.home, 'code', name), files);

  handoff = (repo: Repo, story: Story = {}) => writeMstack(this.home, stateOf(repo), story);

  claude = (repo: { path: string }, options?: SessionOptions) =>
    new ClaudeSession(this.home, repo.path, options);

  codex = (repo: { path: string }, options?: SessionOptions) =>
    new CodexSession(this.home, repo.path, options);

  /** A repo with an edited and an untracked file, and its handoff. */
  dirty(name = 'shop', story: Story = {}) {
    const repo = this.repo(name, { 'a.txt': 'one\n', 'b.txt': 'bee\n' }).write({
      'a.txt': 'one\ntwo\n',
      'd/n.txt': 'new\n',
    });
    return { repo, file: this.handoff(repo, story) };
  }

  /** The same, seen in sync once, so that it has a snapshot. */
  snapshotted(name = 'shop', story: Story = {}) {
    const made = this.dirty(name, story);
    this.cli('check', made.file);
    return made;
  }

  turnSnapshotsOff() {
    this.write(
      join(this.data, 'settings.json'),
      JSON.stringify({ version: 1, preferences: { snapshots: false } }),
    );
  }

  /** A clean repo with a submodule at lib/. */
  withSubmodule(files: FileSet = { 'a.txt': 'one\n' }) {
    const repo = this.repo();
    repo.git(
      '-c',
      'protocol.file.allow=always',
      'submodule',
      'add',
      '-q',
      this.repo('library', files).path,
      'lib',
    );
    repo.commit('Add the library');
    return repo;
  }

  script(path: string, body: string) {
    const file = this.write(path, `#!/bin/sh\n${body}\n`);
    chmodSync(file, 0o755);
    return file;
  }

  /** Gives the command line of a copy of this install. */
  install(folder: string) {
    cpSync(dirname(CLI), this.path(folder), { recursive: true });
    cpSync(join(PROJECT, 'node_modules/@libsql'), this.path(folder, 'node_modules/@libsql'), {
      recursive: true,
    });
    return this.path(folder, 'cli.cjs');
  }

  /** A PATH with nothing on it but `programs`. */
  pathWith(...programs: string[]) {
    const folder = this.path('only');
    mkdirSync(folder, { recursive: true });
    for (const program of programs)
      symlinkSync(spawnSync('which', [program], { encoding: 'utf8' }).stdout.trim(), join(folder, program));
    return folder;
  }

  run(args: string[], { cwd = this.root, env = {} as NodeJS.ProcessEnv, input = '', through = [] } = {}) {
    this.hasRunHook ||= args[0] === 'hook';
    const [program, ...words] = [...through, process.execPath, CLI, ...args];
    const { status, stdout, stderr } = spawnSync(program, words, {
      cwd,
      env: { ...this.env, ...env },
      input,
      maxBuffer: 1 << 28,
      timeout: 100_000,
    });
    return { code: status, out: stdout.toString(), err: stderr.toString(), bytes: stdout };
  }

  /** For when this process must keep running meanwhile. */
  async runAsync(args: string[], env: NodeJS.ProcessEnv = {}) {
    const child = spawn(process.execPath, [CLI, ...args], { cwd: this.root, env: { ...this.env, ...env } });
    const result = { code: 0, out: '', err: '' };
    child.stdout.on('data', (chunk) => (result.out += chunk));
    child.stderr.on('data', (chunk) => (result.err += chunk));
    [result.code] = await once(child, 'close');
    return result;
  }

  /** Does `work` as one turn of Claude Code, with its real hooks. */
  turn(repo: Repo, work: () => unknown) {
    const hook = (name: string) =>
      this.run(['hook', 'claude'], {
        input: JSON.stringify({ hook_event_name: name, cwd: repo.path, session_id: 's1' }),
        env: { HANDOFF_DESK_HOOK_TIMEOUT_MS: '60000' },
      });
    hook('UserPromptSubmit');
    work();
    hook('Stop');
  }

  /** All that the hooks have recorded of sessions. */
  records() {
    const folder = join(this.data, 'sessions');
    const names = existsSync(folder) ? readdirSync(folder) : [];
    return names.map((name) => readFileSync(join(folder, name), 'utf8')).join();
  }

  cli = (...args: string[]) => this.run(args);

  check(target: string, env = {}) {
    const { out, err, code } = this.run(['check', target, '--json'], { env });
    if (!out) throw new Error(`check printed nothing (exit ${code}): ${err}`);
    return { ...JSON.parse(out), code };
  }

  list = (...args: string[]) => JSON.parse(this.cli('list', '--json', ...args).out).handoffs;

  titles = (...args: string[]) =>
    this.list(...args)
      .map(({ title }) => title)
      .sort();

  remove() {
    for (const child of this.processes) child.kill('SIGKILL');
    // A hook may have left its checkpoint to a process that still writes here.
    if (this.hasRunHook && isPosix) spawnSync('pkill', ['-9', '-f', `hook .*--finish .*${this.root}/`]);
    try {
      rmSync(this.root, { recursive: true, force: true, maxRetries: 5 });
    } catch (error) {
      // Windows keeps a store that this process has opened.
      if (isPosix) throw error;
    }
  }
}

/** Every file under a folder with its bytes and times, to show that nothing was written there. */
export function imprint(folder: string) {
  return readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .sort()
    .map((name) => {
      const stats = lstatSync(join(folder, name));
      return [
        name,
        stats.mtimeMs,
        stats.ino,
        stats.isFile() &&
          createHash('sha1')
            .update(readFileSync(join(folder, name)))
            .digest('hex'),
      ].join(' ');
    });
}

export const codes = ({ problems }) => problems.map(({ code }) => code);

/** Put together here, so that no scanner takes this file for a leak. */
export const FAKE_TOKEN = ['ghp', 'a1B2'.repeat(9)].join('_');
