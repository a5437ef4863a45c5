// Evidence that two handoffs on a shared branch are about one task.
import { basename } from 'node:path';
import { upsert } from '../../../shared/memo';
import type { Handoff } from '../model/handoff';

interface Names {
  title: string[];
  /** Empty where the file is only named after the title, and may have been cut short. */
  file: string[];
  /** Null for a name that many handoffs have. */
  fileName: string | null;
  mentionedFiles: Set<string>;
}

const DATE = /\d{4}-?\d\d-?\d\d(?:[t_ -]\d\d[:-]?\d\d(?:[:-]?\d\d)?z?)?/g;
const SEQUEL = /\b(?:part|pt|day|round|take|session|v)[ _-]?\d+\b/g;
const FILLER = new Set(
  'a an the of for to in on and with handoff handover session note continue continued cont resume finish wip untitled md json'.split(
    ' ',
  ),
);
/** It looks back from the ending, since few words have one. */
const FILE_NAME = /\.(?:md|json|handoff)\b(?<=([^\s/\\`'"*()<>[\]]{1,255}))/g;
const MAX_SEARCHED_CHARS = 200_000;

function wordsOf(text: string): string[] {
  const plain = text
    .toLowerCase()
    .normalize('NFD')
    .replace(/\p{Diacritic}/gu, '');
  const words =
    plain
      .replace(DATE, ' ')
      .replace(SEQUEL, ' ')
      .match(/[\p{L}\p{N}\p{M}]+/gu) ?? [];
  return [...new Set(words.map((word) => word.replace(/(?<=\p{L}{3})s$/u, '')))].filter(
    (word) => !FILLER.has(word),
  );
}

const known = new WeakMap<Handoff, Names>();

function namesOf(handoff: Handoff): Names {
  return upsert(known, handoff, () => {
    const name = basename(handoff.path ?? '');
    const [title, file] = [wordsOf(handoff.title), wordsOf(name)];
    const mentions = handoff.document.slice(0, MAX_SEARCHED_CHARS).matchAll(FILE_NAME);
    return {
      title,
      file: file.every((word) => /^\d$/.test(word) || title.some((whole) => whole.startsWith(word)))
        ? []
        : file,
      fileName: file.length > 0 || /\d/.test(name) ? name : null,
      mentionedFiles: new Set([...mentions].map(([, mentioned = '']) => mentioned)),
    };
  });
}

/** One may add words to the other, but not swap any: "Add CSV export" and "Add PDF export" are two tasks. */
function isAlike(a: string[], b: string[]): boolean {
  const [short, long] = a.length <= b.length ? [a, b] : [b, a];
  const isTelling =
    short.length > 1 ? short.length * 2 >= long.length : long.length === 1 && short.length === 1;
  return isTelling && short.every((word) => long.includes(word));
}

/** By a like title, a like file name, or a link from the newer to the older. */
export function isSameTask(older: Handoff, newer: Handoff): boolean {
  // One that was written from another has its own link. Its title and text are quoted, and may be like any.
  if (newer.continues) return newer.continues === older.continues;
  const [then, now] = [namesOf(older), namesOf(newer)];
  const isLinked =
    then.fileName !== null && then.fileName !== now.fileName && now.mentionedFiles.has(then.fileName);
  return isLinked || isAlike(then.title, now.title) || isAlike(then.file, now.file);
}
