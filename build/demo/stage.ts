import { spawnSync } from 'node:child_process';
import { utimesSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { stateOf, writeMstack, type Story } from '../scenario/mstack';
import { Repo, writeFile, type FileSet } from '../scenario/repo';

const CLI = resolve('dist/cli.cjs');

export const hoursAgo = (hours: number): Date => new Date(Date.now() - hours * 3_600_000);

/** The throwaway home that the demo's stories play in. */
export class Stage {
  readonly home: string;

  constructor(readonly env: NodeJS.ProcessEnv) {
    this.home = env.HOME ?? '';
  }

  repo(name: string, files: FileSet): Repo {
    const repo = Repo.init(join(this.home, 'code', name), this.env, null);
    repo.commit('Start the project', { 'README.md': `# ${name}\n`, ...files }, hoursAgo(900));
    return repo;
  }

  /** A clone outside the scanned folders, as the upstream of the branch that is checked out. */
  originOf(repo: Repo): Repo {
    const origin = new Repo(join(this.home, 'remotes', basename(repo.path)), this.env);
    repo.git('clone', '-q', '.', origin.path);
    repo.git('remote', 'add', 'origin', origin.path);
    repo.git('fetch', '-q');
    repo.git('branch', '-u', `origin/${repo.git('branch', '--show-current')}`);
    return origin;
  }

  save(path: string, hours: number, text: string): void {
    utimesSync(writeFile(path, text), hoursAgo(hours), hoursAgo(hours));
  }

  /** Runs the command line with its clock set back, so that its checkpoints have their age. */
  private run(hours: number, args: string[], input = ''): void {
    const clock = `const { now } = Date; Date.now = () => now() - ${hours * 3_600_000};`;
    const preload = `data:text/javascript,${encodeURIComponent(clock)}`;
    const env = { ...this.env, HANDOFF_DESK_HOOK_TIMEOUT_MS: '60000' };
    spawnSync(process.execPath, ['--import', preload, CLI, ...args], { env, input });
  }

  /** A session of a connected agent, with one turn for each set of files that it wrote so many hours ago. */
  session(repo: Repo, turns: [hours: number, files: FileSet][]): void {
    const about = { cwd: repo.path, session_id: `demo-${turns[0]?.[0]}` };
    const hook = (hours: number, name: string): void =>
      this.run(hours, ['hook', 'claude'], JSON.stringify({ hook_event_name: name, ...about }));
    for (const [hours, files] of turns) {
      hook(hours, 'UserPromptSubmit');
      repo.write(files);
      hook(hours, 'Stop');
    }
    hook(turns.at(-1)?.[0] ?? 0, 'SessionEnd');
  }

  /** Writes a handoff, and lets the app see it in sync, as it would have if it had been open then. */
  handoff(repo: Repo, hours: number, story: Story): void {
    const state = stateOf(repo);
    const path = writeMstack(this.home, state, { ...story, written: hoursAgo(hours) });
    utimesSync(path, hoursAgo(hours), hoursAgo(hours));
    if (state.status.length > 0) this.run(hours, ['check', path]);
  }
}
