// Where agents have worked, and what was last asked of one in a worktree.
import { isInside } from '../../../common/paths';
import { exists, orNull, realPathOfAny, statOf } from '../../base/files';
import { pace } from '../../base/pace';
import type { Summaries } from '../../base/store/summaries';
import { worktreeAround, type Worktree } from '../../repo/worktrees';
import type { Adapter } from '../common/adapter';
import { TRANSCRIPT_AGENTS } from '..';
import { lastRequestOf, readConversation } from './conversation';
import { glanceAt, REACH } from './ends';
import { sessionFiles, transcriptPaths, type SessionFile } from './files';
import { readRecord, recordPaths } from './record';

const MAX_GLANCED = 2000;
/** Of the sessions that ran above a worktree or beside it, and may have edited there. */
const MAX_NEAR = 30;

export interface PastSession {
  file: SessionFile;
  size: number;
  savedAt: number;
  startedIn: string | null;
}

export interface LastRequest {
  text: string;
  agent: Adapter;
  /** When its session was last at work. */
  at: number;
}

/** Our record stands in where the transcript is gone, or is none that we read. */
function isSource({ path, agent, transcripts }: SessionFile, summaries: Summaries): boolean {
  return transcripts !== null || !agent.transcripts || !exists(readRecord(path, summaries)?.transcript ?? '');
}

/** By path. Where a session began does not change as it grows. */
const starts = new Map<string, string | null>();

/** Newest first, however they ended. */
export async function pastSessions(summaries: Summaries): Promise<PastSession[]> {
  const fileAt = sessionFiles();
  const newestFirst = [
    ...TRANSCRIPT_AGENTS.flatMap(({ transcripts }) => transcriptPaths(transcripts)),
    ...recordPaths(),
  ]
    .map((path) => ({ path, stats: statOf(path) }))
    .sort((a, b) => (b.stats?.mtimeMs ?? 0) - (a.stats?.mtimeMs ?? 0));
  const sessions: PastSession[] = [];
  for (const { path, stats } of newestFirst.slice(0, MAX_GLANCED)) {
    await pace();
    const file = fileAt(path);
    if (!file || !stats || !isSource(file, summaries)) continue;
    const startedIn = starts.get(path) ?? orNull(() => readConversation(file, REACH.start).startedIn);
    starts.set(path, startedIn);
    sessions.push({ file, size: stats.size, savedAt: stats.mtimeMs, startedIn });
  }
  return sessions;
}

/** By root. */
export async function lastRequestsIn(
  worktrees: Worktree[],
  sessions: PastSession[],
): Promise<Map<string, LastRequest>> {
  const found = new Map<string, LastRequest>();
  let near = 0;
  for (const { file, size, savedAt, startedIn } of sessions) {
    const wanted = worktrees.filter(({ root }) => !found.has(root));
    if (wanted.length === 0) break;
    await pace();
    const own = worktreeAround(startedIn ?? '');
    const isNear = ({ root, repo }: Worktree): boolean =>
      !startedIn || repo.key === own?.repo.key || isInside(root, realPathOfAny(startedIn));
    if (!wanted.some(({ root }) => root === own?.root) && !(wanted.some(isNear) && near++ < MAX_NEAR))
      continue;
    orNull(() => {
      const conversation = readConversation(file, REACH.row);
      const [root, text] = [worktreeAround(conversation.folder ?? '')?.root, lastRequestOf(conversation)];
      if (!root || !text || conversation.isSubagent || found.has(root)) return;
      const at = glanceAt(file.path, size, file.eventsOf).last?.at || savedAt;
      found.set(root, { text, agent: file.agent, at });
    });
  }
  return found;
}
