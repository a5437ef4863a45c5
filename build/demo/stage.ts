import { spawnSync } from 'node:child_process';
import { utimesSync } from 'node:fs';
import { basename, join } from 'node:path';
import { stateOf, writeMstack, type Story } from '../scenario/mstack';
import { Repo, writeFile, type FileSet } from '../scenario/repo';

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

  /** Writes a handoff, and lets the app see it in sync, as it would have if it had been open then. */
  handoff(repo: Repo, hours: number, story: Story): void {
    const state = stateOf(repo);
    const path = writeMstack(this.home, state, { ...story, written: hoursAgo(hours) });
    utimesSync(path, hoursAgo(hours), hoursAgo(hours));
    if (state.status.length > 0)
      spawnSync(process.execPath, ['dist/cli.cjs', 'check', path], { env: this.env });
  }
}
