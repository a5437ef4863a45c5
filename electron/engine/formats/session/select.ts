// Which sessions are listed.
import { groupBy } from '../../../../shared/memo';
import { Endings } from '../../agents/sessions/endings';
import { idOf, isRecent, sessionFiles, type SessionFile } from '../../agents/sessions/files';
import { readRecord } from '../../agents/sessions/record';
import { exists, orNull, statOf } from '../../base/files';
import type { Summaries } from '../../base/store/summaries';

/** In each folder. */
const MAX_TRANSCRIPTS = 1000;

/** Our record stands for a session that has no transcript that we read, or was cut off before it wrote one. */
function standsIn({ path, agent }: SessionFile, endings: Endings): boolean {
  const record = readRecord(path, endings.summaries);
  if (!record) return false;
  endings.noteIfGone(path, record);
  const { transcript, edited } = record;
  return !agent.transcripts || (transcript !== null && edited.size === 0 && !exists(transcript));
}

/** Of a thread's files, the last by name goes on from the others. */
function withoutEarlier<Item extends { file: SessionFile }>(items: Item[]): Item[] {
  const threads = groupBy(items, ({ file }) => (file.transcripts?.spansFiles && idOf(file)) || file.path);
  return [...threads.values()].map((own) => own.reduce((a, b) => (a.file.path > b.file.path ? a : b)));
}

export function interruptedAmong(paths: string[], summaries: Summaries): string[] {
  const [fileAt, endings] = [sessionFiles(), new Endings(summaries)];
  const recent = paths.flatMap((path) => {
    const stats = statOf(path);
    const file = stats?.isFile() && isRecent(stats.mtimeMs) && fileAt(path);
    return stats && file ? { file, stats } : [];
  });
  const pids = new Set<number>();
  return withoutEarlier(recent)
    .sort((a, b) => b.stats.mtimeMs - a.stats.mtimeMs)
    .slice(0, MAX_TRANSCRIPTS)
    .filter(({ file, stats }) => {
      // Nothing says that one which we cannot open was interrupted.
      const ending = (file.transcripts || standsIn(file, endings)) && orNull(() => endings.of(file, stats));
      // A terminal shows one session at a time, however many its process has had.
      return ending && (ending.pid === undefined || (!pids.has(ending.pid) && pids.add(ending.pid)));
    })
    .map(({ file }) => file.path)
    .sort();
}
