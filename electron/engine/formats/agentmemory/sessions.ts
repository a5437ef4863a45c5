import { dirname } from 'node:path';
import { groupBy, upsert } from '../../../../shared/memo';
import { isFolder } from '../../base/files';
import { isRecord, textIn, timeIn } from '../../base/json';
import type { KnownWorktree, KnownRepos } from '../common/format';
import type { Json } from './client';

export interface Session {
  id: string;
  project: string;
  cwd: string;
  time: number;
  status: string;
  observationCount: number;
  firstPrompt: string | undefined;
  summary: { title?: string; narrative?: string; decisions: string[]; files: string[]; concepts: string[] };
}

export const textsIn = (value: unknown): string[] =>
  Array.isArray(value) ? value.flatMap((item) => textIn(item) ?? []) : [];

export function toSession(row: Json): Session[] {
  const [id, cwd] = [textIn(row.id), textIn(row.cwd)];
  if (!id || !cwd) return [];
  const summary = isRecord(row.summary) ? row.summary : { narrative: row.summary };
  return [
    {
      id,
      cwd,
      project: textIn(row.project) ?? '',
      time: timeIn(row.endedAt) || timeIn(row.startedAt),
      status: textIn(row.status) ?? '',
      observationCount: Number(row.observationCount) || 0,
      firstPrompt: textIn(row.firstPrompt),
      summary: {
        title: textIn(summary.title),
        narrative: textIn(summary.narrative),
        decisions: textsIn(summary.keyDecisions),
        files: textsIn(summary.filesModified),
        concepts: textsIn(summary.concepts),
      },
    },
  ];
}

/** Climbing by whole names keeps /code/app-staging out of /code/app. The session's own folder may be gone. */
function nearestFolder(cwd: string): string {
  let folder = cwd;
  while (!isFolder(folder) && folder !== dirname(folder)) folder = dirname(folder);
  return folder;
}

/** For each repo, the session to resume, and the ids of all its sessions. */
export function latestPerRepo(
  sessions: Session[],
  worktreeAround: KnownRepos['worktreeAround'],
): { key: string; folder: string; session: Session; ids: string[] }[] {
  const worktrees = new Map<string, KnownWorktree | null>();
  const around = ({ cwd }: Session): KnownWorktree | null =>
    upsert(worktrees, cwd, () => worktreeAround(nearestFolder(cwd)));
  // Merely opening an agent makes an empty session.
  const penalty = ({ status, observationCount, summary }: Session): number =>
    (observationCount > 0 || summary.narrative ? 0 : 2) + Number(status === 'abandoned');
  return [...groupBy(sessions, (session) => around(session)?.repo.key ?? session.cwd)].flatMap(
    ([key, group]) => {
      const [session] = group.sort((a, b) => penalty(a) - penalty(b) || b.time - a.time);
      return session
        ? [{ key, folder: around(session)?.root ?? session.cwd, session, ids: group.map(({ id }) => id) }]
        : [];
    },
  );
}
