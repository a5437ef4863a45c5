// A pause leaves a record and notes. All that lie in one project are one handoff.
import { basename, dirname, join } from 'node:path';
import { entriesOf } from '../../base/files';

export const PLANNING = '.planning';
export const NOTES_GLOB = '.continue-here*.md';
/** As deep as GSD itself looks. */
const NOTES_DEPTH = 2;

export const isNotes = (path: string): boolean => /^\.continue-here.*\.md$/i.test(basename(path));

export const isRecordFile = (path: string): boolean => basename(path).toLowerCase() === 'handoff.json';

/** The folder that holds `.planning`. */
export const projectOf = (path: string): string =>
  /^(.+)[\\/]\.planning[\\/]/.exec(path)?.[1] ?? dirname(path);

const filesIn = (folder: string, isWanted: (name: string) => boolean): string[] =>
  entriesOf(folder).flatMap(({ name }) => (isWanted(name) ? join(folder, name) : []));

function foldersIn(folder: string, depth: number): string[] {
  const inner = depth > 0 ? entriesOf(folder).filter((entry) => entry.isDirectory()) : [];
  return [folder, ...inner.flatMap(({ name }) => foldersIn(join(folder, name), depth - 1))];
}

/** Older versions put the notes in the project's own folder. */
export const notesFoldersOf = (project: string): string[] => [
  project,
  ...foldersIn(join(project, PLANNING), NOTES_DEPTH),
];

export const notesIn = (folders: string[]): string[] => folders.flatMap((folder) => filesIn(folder, isNotes));

export const recordOf = (project: string): string | undefined =>
  filesIn(join(project, PLANNING), isRecordFile)[0];
