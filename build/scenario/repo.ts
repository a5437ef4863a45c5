// Real repos for the demo, the tests and the benchmark. Nothing here uses the engine, so it can check the engine.
import { createHash } from 'node:crypto';
import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { runGit } from './run-git';

export type FileSet = Record<string, string | Buffer>;

export function writeFile(path: string, content: string | Buffer): string {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, content);
  return path;
}

/** An environment whose home, temp folder and git config are all under `root`. */
export function isolatedEnv(root: string, base: NodeJS.ProcessEnv = process.env): Record<string, string> {
  const [home, temp] = [join(root, 'home'), join(root, 'tmp')];
  for (const folder of [home, temp]) mkdirSync(folder, { recursive: true });
  const inherited = Object.entries(base).filter(
    ([name, value]) =>
      value !== undefined &&
      !/^(GIT_|XDG_(DATA|CONFIG|CACHE|STATE)_HOME|AGENTMEMORY_|CLAUDE_CONFIG_DIR|CODEX_HOME|GEMINI_CLI_HOME|COPILOT_HOME|PI_CODING_AGENT_DIR|GSTACK_|HANDOFF_DESK_|TERMINAL$)/.test(
        name,
      ),
  );
  return {
    ...(Object.fromEntries(inherited) as Record<string, string>),
    HOME: home,
    USERPROFILE: home,
    HOMEPATH: '',
    TMPDIR: temp,
    TEMP: temp,
    TMP: temp,
    HANDOFF_DESK_HOME: join(root, 'data'),
    HANDOFF_DESK_SYSTEM_TEMP: temp,
    GIT_CONFIG_NOSYSTEM: '1',
    GIT_AUTHOR_NAME: 'agent',
    GIT_AUTHOR_EMAIL: 'agent@example.com',
    GIT_COMMITTER_NAME: 'agent',
    GIT_COMMITTER_EMAIL: 'agent@example.com',
  };
}

export class Repo {
  constructor(
    readonly path: string,
    readonly env: NodeJS.ProcessEnv,
  ) {}

  /** With `files`, makes a first commit of them. */
  static init(path: string, env: NodeJS.ProcessEnv, files: FileSet | null, ...initArguments: string[]): Repo {
    mkdirSync(path, { recursive: true });
    const repo = new Repo(path, env);
    repo.git('init', '-q', '-b', 'main', '--template=', ...initArguments);
    if (files) repo.commit('Start the project', files);
    return repo;
  }

  bytes(args: string[], env: NodeJS.ProcessEnv = {}, input?: string): Buffer {
    // Each commit would start two more processes, only to find that there is nothing to clean up.
    return runGit(['-c', 'maintenance.auto=false', ...args], this.path, { ...this.env, ...env }, input);
  }

  git = (...args: string[]): string => this.bytes(args).toString().trimEnd();

  file = (name: string): string => join(this.path, name);

  head = (): string => this.git('rev-parse', 'HEAD');

  write(files: FileSet): this {
    for (const [name, content] of Object.entries(files)) writeFile(this.file(name), content);
    return this;
  }

  remove(name: string): void {
    rmSync(this.file(name), { recursive: true, force: true });
  }

  /** Commits `files` alone, or with none given, everything. */
  commit(message: string, files?: FileSet, date?: Date): string {
    this.write(files ?? {}).git('add', ...(files ? ['--', ...Object.keys(files)] : ['-A']));
    this.bytes(
      ['commit', '-q', '--allow-empty', '-m', message],
      date && { GIT_AUTHOR_DATE: date.toISOString(), GIT_COMMITTER_DATE: date.toISOString() },
    );
    return this.head();
  }

  worktree(path: string, branch: string): Repo {
    this.git('worktree', 'add', '-q', '-b', branch, path);
    return new Repo(path, this.env);
  }

  /** The Tree fingerprint by its plain definition. */
  fingerprint(): string {
    const hash = createHash('sha256').update(this.bytes(['diff', '--binary', 'HEAD', '--']));
    for (const name of this.bytes(['ls-files', '-o', '--exclude-standard', '-z'])
      .toString()
      .split('\0')
      .filter(Boolean)
      .sort()) {
      hash.update(`\0${name}\0`);
      try {
        hash.update(readFileSync(this.file(name)));
      } catch {
        hash.update('unreadable');
      }
    }
    return hash.digest('hex').slice(0, 16);
  }
}
