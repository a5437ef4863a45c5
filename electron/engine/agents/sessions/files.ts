// The files that sessions are read from: the agents' transcripts or, where there is none, our hooks' record.
import { basename, join } from 'node:path';
import { isInside } from '../../../common/paths';
import { entriesOf, realPath } from '../../base/files';
import { DAY_MS } from '../../base/time';
import { matchesGlob } from '../../base/walk';
import { agentNamed, TRANSCRIPT_AGENTS } from '..';
import type { Adapter, Transcripts } from '../common/adapter';
import { homesOf } from '../common/home';
import type { Fields, SessionEvent } from '../common/transcript';
import { ownerOfRecord, recordedEvents, recordsFolder } from './record';

export interface SessionFile {
  path: string;
  agent: Adapter;
  /** Null for our own record. */
  transcripts: Transcripts | null;
  /** The account's folder. Null where the file lies in none. */
  home: string | null;
  eventsOf: (record: Fields) => SessionEvent[];
}

/** Twice the longest limit, which is a week's. */
const RECENT_MS = 14 * DAY_MS;

/** An older one is not listed. */
export const isRecent = (savedAt: number): boolean => savedAt > Date.now() - RECENT_MS;

export const foldersOf = ({ home, folder }: Transcripts): string[] =>
  homesOf(home).map((each) => join(each, folder));

/** Looks up the agents' folders once, for many files. Null for a file that holds no session that we know. */
export function sessionFiles(): (path: string) => SessionFile | null {
  const places = TRANSCRIPT_AGENTS.flatMap((agent) =>
    homesOf(agent.transcripts.home).flatMap((home) => {
      const folder = join(home, agent.transcripts.folder);
      return [...new Set([folder, realPath(folder)])].map((each) => ({ agent, home, folder: each }));
    }),
  );
  const records = recordsFolder();
  return (path) => {
    // By its folder first, since two agents may name their files alike.
    const place = places.find(({ folder }) => isInside(path, folder));
    const recorded = isInside(path, records) && agentNamed(ownerOfRecord(path)?.agent);
    if (recorded) return { path, agent: recorded, transcripts: null, home: null, eventsOf: recordedEvents };
    const agent = place?.agent ?? agentByFileName(path);
    if (!agent) return null;
    const { transcripts } = agent;
    return { path, agent, transcripts, home: place?.home ?? null, eventsOf: transcripts.eventsOf };
  };
}

export const agentByFileName = (path: string): (typeof TRANSCRIPT_AGENTS)[number] | undefined =>
  TRANSCRIPT_AGENTS.find(({ transcripts }) => transcripts.fileName?.test(basename(path)));

/** Where the file's name or first line tells. */
export const idOf = ({ path, transcripts }: SessionFile): string | undefined =>
  transcripts ? transcripts.idOf?.(path) : ownerOfRecord(path)?.id;

function matchesIn(folder: string, [glob, ...rest]: string[]): string[] {
  if (!glob) return [folder];
  return entriesOf(folder).flatMap(({ name }) =>
    matchesGlob(name, glob) ? matchesIn(join(folder, name), rest) : [],
  );
}

/** Of every account. */
export const transcriptPaths = (transcripts: Transcripts): string[] =>
  foldersOf(transcripts).flatMap((folder) => matchesIn(folder, transcripts.glob.split('/')));
