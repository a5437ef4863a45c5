// Handoffs that an agent writes into the temp folder, and the sessions that wrote them. A turn's hook loads this.
import { tmpdir } from 'node:os';
import { basename, join, sep } from 'node:path';
import { traitsOf } from '../../common/system/traits';
import { entriesOf, linkStatOf, orNull, realPath, realPathOfAny, statOf } from '../base/files';
import { lastLines, readHandoffBytes } from '../base/text';
import { MINUTE_MS } from '../model/baseline';
import type { AgentEvent } from '../model/checkpoint';
import { agentNamed, TRANSCRIPT_AGENTS } from '.';
import type { Transcripts } from './common/adapter';
import { eventsIn, type EventOf } from './common/transcript';
import { transcriptPaths } from './sessions/files';

/** Some skills put their random part after the ending. */
export const TEMP_NOTE_NAME = /\.md(\.\w{6,10})?$/i;
const WORD = /hand[-_ ]?(off|over)/i;
const TAIL_BYTES = 8 << 20;
const MAX_TRANSCRIPTS = 20;

/** Some tools write to /tmp whatever TMPDIR says. */
export const systemTemp = (): string =>
  realPath(process.env.HANDOFF_DESK_SYSTEM_TEMP ?? traitsOf().systemTemp());

const tempFolders = (): string[] => [...new Set([realPath(tmpdir()), systemTemp()])];

/** A link there could lead anywhere, so links are not ours either. */
export function isOurs(path: string): boolean {
  const stats = linkStatOf(path);
  return stats !== null && !stats.isSymbolicLink() && stats.uid === (process.getuid?.() ?? stats.uid);
}

/** They have no fixed name, so a title or the skill's last section counts too. */
export function looksLikeTempNote(path: string, bytes: Buffer | null): boolean {
  // The words are ASCII, so the file need not be decoded.
  const text = bytes?.toString('latin1').replaceAll('\0', '') ?? '';
  return (
    WORD.test(basename(path)) ||
    WORD.test(/^[\x80-\xff]{0,3}# .*/m.exec(text)?.[0] ?? '') ||
    /^#+ \W*suggested skills/im.test(text)
  );
}

/** Where the session was when it wrote the file, or told the user of it. Null if it did neither. */
export function writingOf(
  path: string,
  transcript: string,
  { eventsOf }: Transcripts,
): EventOf<'session'> | null {
  const lines = lastLines(transcript, TAIL_BYTES);
  if (!lines.some((line) => line.includes(basename(path)))) return null;
  const isIt = (named: string): boolean => realPathOfAny(named) === realPathOfAny(path);
  const tellsOf = (text: string): boolean =>
    (text.match(/[^\s`'"()<>*]+/g) ?? []).some(
      (word) => word.includes(basename(path)) && isIt(word.replace(/[.,:;]$/, '')),
    );
  let at: EventOf<'session'> = { kind: 'session' };
  let found: EventOf<'session'> | null = null;
  for (const event of lines.flatMap((line) => eventsIn(line, eventsOf))) {
    if (event.kind === 'session') at = { ...at, ...event };
    else if (event.kind === 'edit' && isIt(event.path)) found = at;
    else if (event.kind === 'reply' && !found && tellsOf(event.text)) found = at;
  }
  return found;
}

/** Those that were in use when the file was saved, the likeliest first. A scratchpad is named after its session. */
export function transcriptsFor(
  path: string,
  savedAt: number,
): { path: string; transcripts: Transcripts; isNamed: boolean }[] {
  const all = TRANSCRIPT_AGENTS.flatMap(({ transcripts }) =>
    transcriptPaths(transcripts).map((file) => ({
      path: file,
      transcripts,
      stats: statOf(file),
      isNamed: path.includes(`${sep}${basename(file, '.jsonl')}${sep}`),
    })),
  );
  return all
    .filter(
      ({ stats, isNamed }) =>
        isNamed ||
        (stats &&
          stats.mtimeMs > savedAt - MINUTE_MS &&
          stats.birthtimeMs < Math.max(savedAt, statOf(path)?.ctimeMs ?? 0) + MINUTE_MS),
    )
    .sort(
      (a, b) => Number(b.isNamed) - Number(a.isNamed) || (a.stats?.mtimeMs ?? 0) - (b.stats?.mtimeMs ?? 0),
    )
    .slice(0, MAX_TRANSCRIPTS);
}

/** The user's own notes that this session has written there since that time. */
export function tempNotesOf(
  { agent, session, transcript }: AgentEvent,
  since: number,
): { path: string; savedAt: number; bytes: Buffer }[] {
  const transcripts = agentNamed(agent)?.transcripts;
  if (!transcripts || !transcript) return [];
  const scratch = tempFolders().flatMap(
    (temp) => (session && transcripts.scratchpad?.of(temp, transcript, session)) || [],
  );
  return [...tempFolders(), ...scratch].flatMap((folder) =>
    entriesOf(folder).flatMap((entry) => {
      const path = join(folder, entry.name);
      const savedAt =
        entry.isFile() && TEMP_NOTE_NAME.test(entry.name) && isOurs(path) ? (statOf(path)?.mtimeMs ?? 0) : 0;
      const bytes = savedAt > since && orNull(() => readHandoffBytes(path));
      const isOwn =
        bytes &&
        looksLikeTempNote(path, bytes) &&
        (scratch.includes(folder) || writingOf(path, transcript, transcripts));
      return isOwn ? { path, savedAt, bytes } : [];
    }),
  );
}
