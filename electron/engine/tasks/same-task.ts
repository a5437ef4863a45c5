// Evidence that two handoffs are about one task.
import { basename } from 'node:path';
import { upsert } from '../../../shared/memo';
import { oneLine } from '../../common/controls';
import { formatOf } from '../formats';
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

export function topicWords(text: string): string[] {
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
    const [title, file] = [topicWords(handoff.title), topicWords(name)];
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

const MIN_KEPT_LINES = 3;
const NO_PROSE =
  /^(#|---|[-*]? ?\W{0,2}(branch|head|commit|date|updated|written|status|repository)\b.{0,3}:)/i;

/** Without its bullet and its box, so that ticking one changes nothing. */
export const bareLine = (line: string): string =>
  oneLine(line.replace(/^\s*([-*+]|\d+[.)])?\s*(\[.\])?/, '').replaceAll('~~', ''));

function proseOf(handoff: Handoff): string[] {
  const { template } = formatOf(handoff);
  const text = handoff.document.slice(0, MAX_SEARCHED_CHARS);
  const lines = (template ? text.replace(template, '') : text).split('\n');
  return lines.flatMap((line) => (NO_PROSE.test(line) ? [] : bareLine(line) || []));
}

/** How many of the older one's lines the newer has too. 0 unless that is half of them. */
function keptLines(older: Handoff, newer: Handoff): number {
  const [before, after] = [new Set(proseOf(older)), new Set(proseOf(newer))];
  const kept = [...before].filter((line) => after.has(line)).length;
  return kept * 2 >= before.size ? kept : 0;
}

/** A file that is only headed "Handoff" borrows its next step for a title, which then changes with each step. */
function hasOwnTitle(handoff: Handoff): boolean {
  const { title, nextStep, document } = handoff;
  const subject = title.split(' — ').at(-1)?.replace(/…$/, '').toLowerCase() ?? '';
  const isBorrowed =
    nextStep?.replaceAll('`', '').toLowerCase().startsWith(subject) && !document.includes(`# ${title}`);
  return namesOf(handoff).title.length > 0 && !isBorrowed;
}

const prose = new WeakMap<Handoff, Set<string>>();

/** The words of one's title that the other uses, apart from its branch's name. */
function sharedWords(titled: Handoff, other: Handoff): string[] {
  const words = upsert(prose, other, () => {
    const text = [other.title, ...proseOf(other)].join('\n');
    const { branch } = other.recorded;
    return new Set([...namesOf(other).title, ...topicWords(branch ? text.replaceAll(branch, '') : text)]);
  });
  return namesOf(titled).title.filter((word) => words.has(word));
}

/** Each has a title of at least so many words, and neither uses a word of the other's. */
export function isPlainlyOther(older: Handoff, newer: Handoff, minWords: number): boolean {
  const isTelling = (each: Handoff): boolean => hasOwnTitle(each) && namesOf(each).title.length >= minWords;
  return (
    isTelling(older) &&
    isTelling(newer) &&
    sharedWords(older, newer).length + sharedWords(newer, older).length === 0
  );
}

interface Overwrite {
  branch: 'other' | 'shared' | 'own';
  /** Whether the older one was done, or its file deleted. */
  hasEnded: boolean;
  wasResumed: boolean;
}

/** Whether a text that was written over another goes on with its task. */
export function continuesFile(
  older: Handoff,
  newer: Handoff,
  { branch, hasEnded, wasResumed }: Overwrite,
): boolean {
  if (newer.continues === older.revision) return true;
  const [then, now] = [namesOf(older), namesOf(newer)];
  const isTitledAlike = older.title === newer.title || isAlike(then.title, now.title);
  const kept = keptLines(older, newer);
  // A task is often begun on one branch and carried to another. Only an edit of the same text shows that.
  if (branch === 'other') return isTitledAlike && kept > 0;
  if (isTitledAlike || kept >= MIN_KEPT_LINES) return true;
  if (hasEnded || isPlainlyOther(older, newer, 1)) return false;
  const isVague = !hasOwnTitle(older) || !hasOwnTitle(newer);
  return branch === 'own' || wasResumed || isVague || sharedWords(older, newer).length === then.title.length;
}
