import { basename, dirname, join } from 'node:path';
import type { Problem } from '../../../../shared/handoff';
import { once, upsert } from '../../../../shared/memo';
import { clip, size } from '../../../../shared/wording';
import { TAG_CHARACTERS } from '../../../common/controls';
import { causeOf } from '../../../common/errors';
import { findSecrets, maskSecrets, shortLine } from '../../../common/secrets';
import { localPath } from '../../../common/system/path-forms';
import { shortDigest } from '../../base/digest';
import { linkStatOf, orNull, realPath, statOf, TooLargeError } from '../../base/files';
import { BadJsonError } from '../../base/json';
import { TooDeepError } from '../../base/nesting';
import { settledStamp } from '../../base/stamps';
import {
  BinaryFileError,
  decodeText,
  MAX_HANDOFF_BYTES,
  readHandoffBytes,
  textDigest,
} from '../../base/text';
import { FALLBACK_FORMAT, fileFormats } from '../../formats';
import type { FileFormat } from '../../formats/common/format';
import { blank, error, warning } from '../../formats/common/parts';
import type { Handoff, Parsed } from '../../model/handoff';
import { livesInRepos, locationOf, type FormatLocation } from '../find/locations';

export interface ParsedFile {
  handoff: Handoff;
  /** The state of each file that was read, to tell when to read again. */
  stamps: Record<string, string>;
  /** False where no format knew the file for a handoff. */
  isRecognized: boolean;
}

/** In place of a stamp, for what has to be read again. */
export const UNSETTLED = 'unsettled';

export const isUnchanged = (stamps: ParsedFile['stamps']): boolean =>
  Object.entries(stamps).every(([file, stamp]) => settledStamp(file) === stamp);

/** The same through any link to the file's folder. */
export const fileId = (path: string): string => shortDigest(join(realPath(dirname(path)), basename(path)));

/** Of the text alone, so that no change to a parser changes it. */
export const revisionOf = (files: Iterable<Buffer>): string => shortDigest(...[...files].map(textDigest));

/** By path. Null where a file has changed since it was read. */
export function textsOnDisk({ files, revision }: Handoff): Map<string, Buffer> | null {
  const texts = orNull(() => new Map(files.map((path) => [path, readHandoffBytes(path)])));
  return texts && revisionOf(texts.values()) === revision ? texts : null;
}

function readFault(failure: unknown): Problem {
  if (failure instanceof TooLargeError) {
    return error(
      'too-large',
      null,
      `The file is ${size(failure.bytes)}. Handoffs over ${size(MAX_HANDOFF_BYTES)} are not read.`,
    );
  }
  if (failure instanceof TooDeepError)
    return error('too-deep', failure.line, `The file cannot be read: ${failure.message}.`);
  const code =
    failure instanceof BadJsonError
      ? 'bad-json'
      : failure instanceof BinaryFileError
        ? 'binary'
        : 'unreadable';
  return error(
    code,
    failure instanceof BadJsonError ? failure.line : null,
    `The file cannot be read: ${causeOf(failure)}.`,
  );
}

/** Faults of the text itself, which explain the parser's complaints. */
function textProblems(text: string): Problem[] {
  if (text.trim() === '') return [error('empty-file', 1, 'The file is empty.')];
  const where = (mark: string, code: string, message: string): Problem[] =>
    text.includes(mark) ? [warning(code, text.slice(0, text.indexOf(mark)).split('\n').length, message)] : [];
  return [
    ...where('\ufffd', 'bad-encoding', 'Some characters are damaged. Save the file as UTF-8.'),
    ...where('\x1b', 'colour-codes', 'The text contains terminal colour or control codes. Remove them.'),
  ];
}

function formatAt({ format, isShared }: FormatLocation, text: string): FileFormat {
  return (isShared && fileFormats().find(({ signature }) => signature?.test(text))) || format;
}

/** Never throws: a file that cannot be read or parsed becomes a handoff whose problem says why. */
export function readHandoff(
  path: string,
  location: FormatLocation | null = locationOf(path),
  readBytes: (path: string) => Buffer = readHandoffBytes,
): ParsedFile {
  const stamps: Record<string, string> = {};
  const watch = (file: string): void => void (stamps[file] = settledStamp(file) ?? UNSETTLED);
  const unsettle = (): void => void (stamps[path] = UNSETTLED);
  const contents = new Map<string, Buffer>();
  const read = (file: string): Buffer => {
    watch(file);
    return upsert(contents, file, () => readBytes(file));
  };
  const companion = (file: string): string => decodeText(read(file));
  const bytes = once(() => read(path));
  const text = once(() => decodeText(bytes()));
  let content = '';
  let isText = false;
  const byName = location?.format ?? fileFormats().find((format) => format.sniff(path, ''));
  try {
    content = byName?.traits?.isTranscript ? '' : text();
    isText = !byName?.traits?.isTranscript;
  } catch {
    // The format decides whether it needs the text, and meets this error again if it does.
  }
  const foundIn = location?.anchor ?? null;
  const stats = statOf(path) ?? linkStatOf(path);
  const [savedAt, createdAt] = [stats?.mtimeMs ?? Date.now(), stats?.birthtimeMs || undefined];

  const sniffed = fileFormats().find(
    (format) => format.id === location?.format.id || format.sniff(path, content),
  );
  const format = location ? formatAt(location, content) : (sniffed ?? FALLBACK_FORMAT);
  let parsed: Parsed;
  let isUnreadable = false;
  try {
    parsed = format.parse({ path, foundIn, savedAt, text, bytes, companion, watch, unsettle });
  } catch (failure) {
    isUnreadable = true;
    const folder = livesInRepos(format) ? dirname(path) : null;
    parsed = { ...blank(basename(path)), folder, problems: [readFault(failure)], isPlainText: true };
  }
  if (isText) parsed.problems.unshift(...textProblems(content));
  // A transcript's own times tell of the session's start, and of bookkeeping after its stop.
  const stoppedAt = parsed.session?.stop?.at;
  const times = { savedAt: stoppedAt ?? savedAt, createdAt: stoppedAt ?? createdAt };
  const revision = format.traits?.isTranscript
    ? shortDigest(parsed.identity ?? '')
    : revisionOf(contents.values());
  const origin = { id: fileId(path), format: format.id, path, foundIn, ...times, isUnreadable };
  return {
    handoff: finish(parsed, { ...origin, revision, files: [...contents.keys()] }, content),
    stamps,
    isRecognized: sniffed !== undefined && !parsed.isNoHandoff,
  };
}

const MAX_TITLE_CHARS = 300;
const MAX_LINE_CHARS = 1000;
const MAX_STEP_CHARS = 4000;
const MAX_LISTED = 200;

const visible = (text: string): string => text.replace(TAG_CHARACTERS, '');
/** A title is shown as plain text. */
const withoutBackticks = (title: string): string => title.replaceAll('`', '').trim() || title;

/** Bounds what a format made of a file. Secrets go now, since once cut short or searched, the API could not mask them. */
export function finish(
  parsed: Parsed,
  origin: Pick<
    Handoff,
    'id' | 'format' | 'path' | 'foundIn' | 'savedAt' | 'createdAt' | 'isUnreadable' | 'revision' | 'files'
  >,
  text = '',
): Handoff {
  const document = parsed.document ?? text;
  const secrets = findSecrets(document);
  const ownLines =
    secrets.problems.length > 0 && text && document.startsWith(text) ? text.split('\n').length : 0;
  const show = (value: string, length = MAX_LINE_CHARS): string => shortLine(value, length);
  const problems = [
    ...secrets.problems.map((problem) =>
      (problem.line ?? 0) > ownLines ? { ...problem, line: null } : problem,
    ),
    ...parsed.problems,
  ]
    .slice(0, MAX_LISTED)
    .map((problem): Problem => ({
      ...problem,
      severity: parsed.passesOwnChecker ? 'warning' : problem.severity,
      message: show(problem.message),
    }))
    .sort((a, b) => (a.line ?? Infinity) - (b.line ?? Infinity) || 0);
  return {
    ...parsed,
    ...origin,
    folder: parsed.folder && localPath(parsed.folder, origin.path ?? ''),
    title: show(withoutBackticks(visible(parsed.title)), MAX_TITLE_CHARS) || 'Untitled',
    nextStep: parsed.nextStep && clip(maskSecrets(visible(parsed.nextStep)).trim(), MAX_STEP_CHARS),
    openQuestions: parsed.openQuestions
      .slice(0, MAX_LISTED)
      .map(({ text, note }) => ({ text: show(text), note: note && show(note) })),
    gates: parsed.gates
      .slice(0, MAX_LISTED)
      .map((gate) => ({ ...gate, command: maskSecrets(gate.command), note: show(gate.note) })),
    problems,
    document: secrets.masked,
    ...(secrets.problems.length > 0 && { secrets: secrets.found }),
  };
}
