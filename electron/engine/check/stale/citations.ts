// The paths that a handoff's text cites, and the files that they meant when it was written.
import { posix } from 'node:path';
import { groupBy, upsert } from '../../../../shared/memo';
import { localPath } from '../../../common/system/path-forms';
import type { Handoff } from '../../model/handoff';

/** Words that may be a path. Most are none, and never resolve. */
export interface Citation {
  /** As it is written, without its line. */
  spelling: string;
  /** With forward slashes. */
  path: string;
  lines: number[];
  isInNextStep: boolean;
}

/** One file or folder, with all that cites it. */
export interface Cited extends Pick<Citation, 'path' | 'lines' | 'isInNextStep'> {
  spellings: string[];
  /** For a folder, the files in it. */
  contents?: string[];
}

/** Where the handoff's paths start from. */
export interface Origin {
  /** Where the top of its worktree is, or was. */
  roots: string[];
  /** The handoff's own folder, from there. */
  folder: string;
}

const MAX_CITATIONS = 2000;
const MAX_PATH_CHARS = 400;
const MAX_LINES = 10;
const MAX_FOLDER_FILES = 500;

const CODE_SPAN = /(?<=`)[^`\s][^`\n]{0,399}(?=`)/g;
/** Brackets belong to a path only as a route's segment, as in `app/(shop)/[id].tsx`. */
const wordOf = (letters: string): RegExp =>
  new RegExp(
    String.raw`(?:\b[A-Za-z]:(?=[\\/][^/]))?(?:[${letters}_@~$+./\\-]|(?<=/)\[{1,2}[\w.]{1,60}\]{1,2}|(?<=/)\([\w-]{1,60}\)(?=/)){1,${MAX_PATH_CHARS + 1}}`,
    'gu',
  );
/** Chinese and Japanese put no space around a path, so its ASCII part is tried alone too. */
const WORDS = [wordOf('A-Za-z0-9'), wordOf(String.raw`\p{L}\p{M}\p{N}`)];
const LINE_AFTER = /^(?::L?|#L|`?,? \(?(?:at )?(?:[Ll]ines? |L))(\d{1,7})\b/;
const LINE_BEFORE = /\b[Ll]ine (\d{1,7}) (?:of|in) `?$/;
const LINE_SUFFIX = /(?::|#L)\d[\d:L-]{0,20}$/;
/** Without a dot or a slash, only such a word is a name outside a code span. */
const BARE_NAME = /^(?:[A-Z][a-z]+file|[A-Z]{4,})$/;

function* mentionsIn(text: string): Generator<{ spelling: string; line: number }> {
  for (const pattern of [CODE_SPAN, ...WORDS]) {
    for (const { 0: word, index } of text.matchAll(pattern)) {
      const isCode = pattern === CODE_SPAN;
      const spelling = isCode ? word.replace(LINE_SUFFIX, '') : word.replace(/\.{1,9}$/, '');
      if (
        spelling.length > MAX_PATH_CHARS ||
        !(isCode || /[./\\]/.test(spelling) || BARE_NAME.test(spelling))
      )
        continue;
      const end = index + spelling.length;
      const line =
        LINE_AFTER.exec(text.slice(end, end + 24)) ??
        LINE_BEFORE.exec(text.slice(Math.max(index - 20, 0), index));
      yield { spelling, line: Number(line?.[1] ?? 0) };
    }
  }
}

function readCitations({ nextStep, document }: Handoff): Citation[] {
  const found = new Map<string, Citation>();
  for (const text of [nextStep ?? '', document]) {
    for (const { spelling, line } of mentionsIn(text)) {
      if (found.size >= MAX_CITATIONS && !found.has(spelling)) continue;
      const { lines } = upsert(found, spelling, () => ({
        spelling,
        // Markdown escapes an underscore with a backslash, and JSON doubles one.
        path: spelling.replace(/\\_/g, '_').replace(/\\+/g, '/'),
        lines: [],
        isInNextStep: text === nextStep,
      }));
      if (line > 0 && !lines.includes(line) && lines.length < MAX_LINES) lines.push(line);
    }
  }
  return [...found.values()];
}

const known = new WeakMap<Handoff, Citation[]>();

/** Those of the next step first. */
export const citationsOf = (handoff: Handoff): Citation[] =>
  upsert(known, handoff, () => readCitations(handoff));

export const nameOf = ({ path }: Citation): string => posix.basename(path.replace(/^@(?=[^/]*$)/, ''));

/** The whole paths that it can mean. `isPartial` says that it may also be the end of one. */
function readingsOf(written: string, { roots, folder }: Origin): { paths: string[]; isPartial: boolean } {
  const path = written.replace(/^\/+/, '/').replace(/(?<=.)\/$/, '');
  if (/^(~\/|\/|[a-z]:\/)/i.test(path)) {
    const absolute = localPath(path, roots[0]).replaceAll('\\', '/');
    const root = roots
      .map((each) => `${each.replaceAll('\\', '/')}/`)
      .sort((a, b) => b.length - a.length)
      .find((each) => absolute.startsWith(each));
    return { paths: root ? [posix.normalize(absolute.slice(root.length))] : [], isPartial: false };
  }
  return {
    paths: [...new Set([posix.normalize(path), posix.join(folder, path)])],
    isPartial: /[./]/.test(path) && !/^\.\.?\//.test(path),
  };
}

/** `files` are all that the repo held. What could mean two of them, or none, is left out. */
export function resolveCitations(citations: Citation[], files: string[], origin: Origin): Cited[] {
  const names = new Set(citations.map(nameOf));
  const byName = groupBy(
    files.filter((file) => names.has(file.slice(file.lastIndexOf('/') + 1))),
    (file) => posix.basename(file),
  );
  const byFolder = new Map<string, string[]>();
  for (const file of files)
    for (let end = file.indexOf('/'), start = 0; end > 0; start = end + 1, end = file.indexOf('/', start))
      if (names.has(file.slice(start, end))) upsert(byFolder, file.slice(0, end), () => []).push(file);

  const resolve = (written: string): string | undefined => {
    const { paths, isPartial } = readingsOf(written, origin);
    const namesakes = byName.get(posix.basename(written)) ?? [];
    const whole = paths.filter(
      (path) => namesakes.includes(path) || (written.includes('/') && byFolder.has(path)),
    );
    const meant =
      whole.length === 0 && isPartial ? namesakes.filter((path) => path.endsWith(`/${written}`)) : whole;
    return meant.length === 1 ? meant[0] : undefined;
  };
  // Agents are pointed at a file with an @ before its path.
  const resolved = groupBy(citations, ({ path }) => resolve(path) ?? resolve(path.replace(/^@/, '')));
  return [...resolved].flatMap(([path, own]) => {
    const contents = byFolder.get(path ?? '');
    if (!path || (contents && contents.length > MAX_FOLDER_FILES)) return [];
    return {
      path,
      contents,
      spellings: own.map(({ spelling }) => spelling),
      lines: [...new Set(own.flatMap(({ lines }) => lines))].slice(0, MAX_LINES),
      isInNextStep: own.some(({ isInNextStep }) => isInNextStep),
    };
  });
}
