// Handoffs that an agent writes into the temp folder, and the sessions that wrote them. A turn's hook loads this.
import { readdirSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join, sep } from 'node:path';
import { entriesOf, linkStatOf, orNull, readRegular, realPath, realPathOfAny, statOf } from '../base/files';
import { linesIn, readHandoffBytes } from '../base/text';
import { matchesGlob } from '../base/walk';
import { MINUTE_MS } from '../model/baseline';
import type { AgentEvent } from '../model/checkpoint';
import { agentNamed, SESSION_AGENTS } from '.';
import { eventsIn, type Sessions } from './common/adapter';
import type { SessionEvent } from './common/transcript';

/** Some skills put their random part after the ending. */
export const TEMP_NOTE_NAME = /\.md(\.\w{6,10})?$/i;
const WORD = /hand[-_ ]?(off|over)/i;
const TAIL_BYTES = 8 << 20;
const MAX_TRANSCRIPTS = 20;

/** Some tools write to /tmp whatever TMPDIR says. */
export const systemTemp = (): string =>
  realPath(process.env.HANDOFF_DESK_SYSTEM_TEMP ?? (process.platform === 'win32' ? tmpdir() : '/tmp'));

const tempFolders = (): string[] => [...new Set([realPath(tmpdir()), systemTemp()])];

/** A link there could lead anywhere, so links are not ours either. */
export function isOurs(path: string): boolean {
  const stats = linkStatOf(path);
  return stats !== null && !stats.isSymbolicLink() && stats.uid === (process.getuid?.() ?? stats.uid);
}

/** They have no fixed name, so a title or the skill's last section counts too. */
export const looksLikeTempNote = (path: string, text: string): boolean =>
  WORD.test(basename(path)) ||
  WORD.test(/^# .*/m.exec(text)?.[0] ?? '') ||
  /^#+ \W*suggested skills/im.test(text);

type SessionNote = Extract<SessionEvent, { kind: 'session' }>;

/** Where the session was when it wrote the file, or told the user of it. Null if it did neither. */
export function writingOf(path: string, transcript: string, sessions: Sessions): SessionNote | null {
  const size = statOf(transcript)?.size ?? 0;
  const tail = orNull(() => readRegular(transcript, Infinity, { start: Math.max(size - TAIL_BYTES, 0) }));
  if (!tail?.includes(basename(path))) return null;
  const isIt = (named: string): boolean => realPathOfAny(named) === realPathOfAny(path);
  const tellsOf = (text: string): boolean =>
    (text.match(/[^\s`'"()<>*]+/g) ?? []).some(
      (word) => word.includes(basename(path)) && isIt(word.replace(/[.,:;]$/, '')),
    );
  let at: SessionNote = { kind: 'session' };
  let found: SessionNote | null = null;
  for (const event of linesIn(tail).flatMap((line) => eventsIn(line, sessions))) {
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
): { path: string; sessions: Sessions; isNamed: boolean }[] {
  const all = SESSION_AGENTS.flatMap(({ sessions }) => {
    const names = orNull(() => readdirSync(sessions.folder(), { recursive: true, encoding: 'utf8' })) ?? [];
    return names
      .filter((name) => matchesGlob(name.replaceAll(sep, '/'), sessions.glob))
      .map((name) => join(sessions.folder(), name))
      .map((file) => ({
        path: file,
        sessions,
        stats: statOf(file),
        isNamed: path.includes(`${sep}${basename(file, '.jsonl')}${sep}`),
      }));
  });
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
  const sessions = agentNamed(agent)?.sessions;
  if (!sessions || !transcript) return [];
  const scratch = tempFolders().flatMap(
    (temp) => (session && sessions.scratchpad?.of(temp, transcript, session)) || [],
  );
  return [...tempFolders(), ...scratch].flatMap((folder) =>
    entriesOf(folder).flatMap((entry) => {
      const path = join(folder, entry.name);
      const savedAt =
        entry.isFile() && TEMP_NOTE_NAME.test(entry.name) && isOurs(path) ? (statOf(path)?.mtimeMs ?? 0) : 0;
      const bytes = savedAt > since && orNull(() => readHandoffBytes(path));
      const isOwn =
        bytes &&
        looksLikeTempNote(path, bytes.toString()) &&
        (scratch.includes(folder) || writingOf(path, transcript, sessions));
      return isOwn ? { path, savedAt, bytes } : [];
    }),
  );
}
