// When a plain handoff was written, by its own word.
import { basename, dirname } from 'node:path';
import type { Problem } from '../../../../../shared/handoff';
import { unbold, type Line } from '../../../base/markdown';
import { datingOf, DAY_MS, parseTime, type Dating, type WrittenTime } from '../../../base/time';
import type { HandoffFile } from '../format';
import { warning } from '../parts';
import { valueOf, type Field } from './fields';
import { subjectOf, trailOf, type Outline, type Part } from './outline';
import { fold, hasLetters, isAbout, mentions, monthOf, opensWith, without } from './vocabulary';

const SPELLED = /(\d{1,2})(?:\.|º|er)? (?:de |d['’])?(\p{L}{3,10}) (?:del? )?(\d{4})/u;
const RANGE = / (?:to|until|→|->|–|~) (?=\d{4}\D)/;
const YEAR = /(?<!\d)20\d\d/;
const BYLINE_LINES = 8;

/** Of a range, the end counts. */
export function dateIn(text: string): WrittenTime | null {
  if (!YEAR.test(text)) return null;
  const inNumbers = text.replace(SPELLED, (whole, day: string, name: string, year: string) => {
    const month = monthOf(name);
    return month ? `${year}-${month}-${day}` : whole;
  });
  const [start = '', end = ''] = inNumbers.split(RANGE);
  const found = parseTime(start);
  return (found && parseTime(end)) ?? found;
}

/** A date that is still to come is a deadline. */
export const isPassed = (time: WrittenTime | null): boolean =>
  time !== null && time.time < Date.now() + DAY_MS;

/** On the latest day, one with a clock. */
function latest(times: (WrittenTime | null)[]): WrittenTime | undefined {
  const known = times.flatMap((time) => time ?? []).sort((a, b) => b.time - a.time);
  return (
    known.find(({ time, hasClock }) => hasClock && time > (known[0]?.time ?? 0) - DAY_MS / 2) ?? known[0]
  );
}

const isNearTheTop = (part: Part | null): boolean =>
  !part || mentions(subjectOf(part), 'state', 'handoff') || /^(meta|session)/.test(part.name);

const labelsADate = ({ label, value, part }: Field): boolean =>
  isAbout(label, 'updated', 'date', 'state') ||
  (isAbout(label, 'date') && (isNearTheTop(part) || !/created|time|when/.test(label))) ||
  (!part && /^(last )?session$|^handoff$/.test(label)) ||
  // Such as "Last verified".
  (!part && opensWith(label, 'current') && /^20\d\d-\d\d-\d\d$/.test(value));

/** A line that opens with a date, or has one right after a word such as "written". */
function bylineDate({ text, isCode }: Line): WrittenTime | null {
  if (isCode || !YEAR.test(text)) return null;
  for (const piece of unbold(text).split(/[·|｜;]/)) {
    const start = piece.search(
      /(?<![\w/`-])(\d{1,2}\S{0,2} (of |de )?\p{L}{3,10},? (de )?20\d\d|\p{L}{3,9}\.? \d{1,2}\S{0,3} 20\d\d|(\d\d?[./]){2}20\d\d|20\d\d\D)/u,
    );
    const lastWords = fold(piece.slice(Math.max(0, start - 24), start)).replace(/[^\p{L}]+$/u, '');
    const [closest = ''] = /(\p{L}+ )?\p{L}+$/u.exec(lastWords) ?? [];
    const isIntroduced =
      !hasLetters(without(lastWords, 'filler')) ||
      mentions(closest, 'updated', 'date', 'handoff') ||
      closest.endsWith('session') ||
      /^\W*(written|prepared|updated) by [^.]+ on $/i.test(piece.slice(0, start)) ||
      (/[(（]$/.test(piece.slice(0, start)) && mentions(fold(piece), 'thisFile', 'handoff'));
    const time = start >= 0 && isIntroduced ? dateIn(piece.slice(start)) : null;
    if (time) return time;
  }
  return null;
}

/** Such as "Update, 2026-03-04: …", at the start of a line, a heading or a clause. */
function updateDates({ text, isCode }: Line): (WrittenTime | null)[] {
  if (isCode || !YEAR.test(text)) return [];
  return unbold(text)
    .split(/[;；]/)
    .map((clause) => {
      const [start = ''] = clause.split(/(?<!\d)[:：]|[:：](?!\d)|—|(?<=\d) ?[(（]/);
      return isAbout(fold(start), 'updated') ? dateIn(start) : null;
    });
}

/** Such as "2026-03-04: the legend" or "Session 7 (4 March 2026)". A heading about what is to come has a deadline. */
export const headsAnEntry = (part: Part): boolean =>
  YEAR.test(part.heading) &&
  !/\b(by|due|until|before|deadline|target|planned|upcoming|schedule|timeline|roadmap|milestones)\b/.test(
    trailOf(part)
      .map(({ name }) => name)
      .join(' '),
  ) &&
  (/^\d{4}\D|^(\w+ )?session\b|^\w+ \d\d?,? 20|[(（—–] ?20\d\d/.test(part.name) ||
    /^\d\d? \S+ 20\d\d/.test(part.heading) ||
    mentions(subjectOf(part), 'state', 'updated', 'handoff'));

/** A log's entries are headings, or the lines under a heading such as "Log". */
function entryDates({ parts, title }: Outline): WrittenTime[] {
  const headings = parts.filter((part) => part !== title && headsAnEntry(part)).map(({ heading }) => heading);
  const lines = parts
    .filter(({ name }) => /(\b|change|work)log\b|\b(history|journal|updates|sessions)\b/.test(name))
    .flatMap(({ own }) => own.flatMap(({ text }) => /^[-*|+\s[]*(20\d\d-.{5,20})/.exec(text)?.[1] ?? []));
  return [...headings, ...lines].flatMap((text) => dateIn(text) ?? []).filter(isPassed);
}

/** One dated heading makes no log, so it dates the file only if the text knows of no later day. */
function knowsLater({ lines }: Outline, { time }: WrittenTime): boolean {
  const isLater = (day: string): boolean => (dateIn(day)?.time ?? 0) > time && isPassed(dateIn(day));
  return lines.some(({ text }) => text.match(/20\d\d-\d\d-\d\d/g)?.some(isLater));
}

export function readDate(
  { path, savedAt }: Pick<HandoffFile, 'path' | 'savedAt'>,
  outline: Outline,
  fields: Field[],
): { dating: Dating; problems: Problem[] } {
  const { title, opening } = outline;
  const labelled = fields.filter((field) => labelsADate(field) && /\d/.test(valueOf(field)));
  const byline = opening.filter(({ text }) => text).slice(0, BYLINE_LINES);
  const unlabelled = [dateIn(title?.heading ?? ''), byline.map(bylineDate).find(Boolean) ?? null].filter(
    isPassed,
  );
  const given = [...labelled.map((field) => dateIn(valueOf(field))), ...unlabelled];
  const updates = labelled.some(({ label }) => mentions(label, 'updated'))
    ? []
    : outline.lines.flatMap(updateDates);
  const stated = latest([...given, ...updates.filter(isPassed)]);
  const named = [basename(path), basename(dirname(path))].map((name) =>
    dateIn(name.replace(/_(?=20\d\d)|\.\w+$/g, ' ').replace(/(?<=\d{4})_(\d\d)_/, '-$1-')),
  );
  const [inName] = named.filter(
    (time, index) => time && (index === 0 || /hand-?o(ff|ver)/i.test(dirname(path))),
  );
  const addsClock =
    stated &&
    inName &&
    !stated.hasClock &&
    new Date(inName.time).toDateString() === new Date(stated.time).toDateString();
  const own = (addsClock ? inName : stated) ?? inName ?? null;
  const entries = entryDates(outline);
  // Entries that are filed as past do not tell of the session that wrote the rest.
  const isLog =
    entries.length > 1 &&
    !outline.parts.some((part) => part.children.some(headsAnEntry) && opensWith(part.name, 'past'));
  const time = latest([own, ...entries.filter((entry) => isLog || !knowsLater(outline, entry))]);

  const unclear = stated ? undefined : labelled.find((field) => /\d[-/.]\d+[-/.]\d/.test(valueOf(field)));
  const message =
    "This is an ambiguous date (use yyyy-mm-dd), so the date is taken from the file's name or age.";
  return {
    dating: datingOf(time, savedAt),
    problems: unclear ? [warning('unclear-date', unclear.line, message)] : [],
  };
}
