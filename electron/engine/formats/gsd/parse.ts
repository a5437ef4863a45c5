import { join } from 'node:path';
import type { Problem } from '../../../../shared/handoff';
import { capitalize } from '../../../../shared/wording';
import { causeOf } from '../../../common/errors';
import { isInside } from '../../../common/paths';
import { statOf } from '../../base/files';
import { readHandoffText } from '../../base/text';
import type { Parsed } from '../../model/handoff';
import type { HandoffFile } from '../common/format';
import { readNote } from '../common/free-text/note';
import { titleOfStep, warning } from '../common/parts';
import { isNotes, notesFoldersOf, notesIn, PLANNING, projectOf, recordOf } from './files';
import { parseRecord, UNTITLED, type Account } from './record';

interface Notes {
  path: string;
  text: string;
  parsed: Parsed<never>;
}

/** One pause writes both files, a moment apart. */
const PAUSE_MS = 10 * 60_000;

const timeOf = ({ writtenAt }: Parsed): number => Date.parse(writtenAt ?? '');

function readNotes(path: string, read: (path: string) => string): Notes {
  const text = read(path);
  const { parsed, frontMatter } = readNote({ path, savedAt: statOf(path)?.mtimeMs ?? 0, text: () => text });
  const nextStep = parsed.nextStep?.replace(/^start with:\s*/i, '') ?? null;
  // Its first heading is about the constraints.
  const phase = frontMatter('phase')
    ?.replace(/^\d[\d.]*$/, 'Phase $&')
    .replace(/^[\d.]+-/, '');
  const title = phase
    ? capitalize(phase)
    : /^blocking constraints/i.test(parsed.title)
      ? (titleOfStep(nextStep) ?? UNTITLED)
      : parsed.title;
  return { path, text, parsed: { ...parsed, title, nextStep } };
}

/** Those of earlier pauses stay until their phase ends. */
function latestNotes(
  paths: string[],
  read: (path: string) => string,
  onFault: (path: string, failure: unknown) => void,
): Notes | undefined {
  const all = paths.flatMap((path) => {
    try {
      return readNotes(path, read);
    } catch (failure) {
      onFault(path, failure);
      return [];
    }
  });
  return all.sort((a, b) => timeOf(b.parsed) - timeOf(a.parsed))[0];
}

/** The file that stands for a project's handoff. */
export function mainFileIn(project: string): string | undefined {
  const record = recordOf(project);
  if (record) return record;
  const paths = notesIn(notesFoldersOf(project));
  return (paths.length > 1 && latestNotes(paths, readHandoffText, () => undefined)?.path) || paths[0];
}

/** The newer speaks, and the other fills in what it leaves out, if it is of the same pause. */
function together(record: Parsed<Account>, notes: Parsed<never>): Parsed<Account> {
  const gap = timeOf(notes) - timeOf(record);
  const [newer, older] = gap > 0 ? [notes, record] : [record, notes];
  if (Math.abs(gap) > PAUSE_MS) return newer;
  const nextStep = newer.nextStep ?? older.nextStep;
  return {
    ...newer,
    nextStep,
    title: record.title.startsWith('Phase ') || record.title === UNTITLED ? notes.title : record.title,
    recorded: notes.recorded,
    gates: notes.gates,
    saysDone: nextStep ? undefined : newer.saysDone,
    // The record tells blockers from what only the user can do.
    openQuestions: record.openQuestions.length > 0 ? record.openQuestions : notes.openQuestions,
    listedPaths: record.listedPaths,
    problems: record.problems.filter(({ code }) => code !== 'missing-field' || !nextStep),
  };
}

/** Where there are notes, the Overview shows those, and not the record's account. */
const withNotes = (parsed: Parsed, { text }: Notes, project: string): Parsed<never> => ({
  ...parsed,
  folder: project,
  identity: text,
  data: undefined,
});

export function parseGsd(file: HandoffFile): Parsed<Account> {
  const project = projectOf(file.path);
  // Resuming deletes the record, and the task must outlast that.
  const slotPath = join(project, PLANNING, 'HANDOFF.json');
  if (isNotes(file.path)) {
    const notes = readNotes(file.path, () => file.text());
    return { ...withNotes(notes.parsed, notes, project), slotPath };
  }

  const folders = isInside(file.path, join(project, PLANNING)) ? notesFoldersOf(project) : [];
  folders.forEach(file.watch);
  const faults: Problem[] = [];
  const noteFault = (path: string, failure: unknown): void =>
    void faults.push(warning('unreadable-part', null, `${path} cannot be read: ${causeOf(failure)}.`));
  const notes = latestNotes(notesIn(folders), file.companion, noteFault);
  let record: Parsed<Account>;
  try {
    record = parseRecord(file.text(), file.savedAt);
  } catch (failure) {
    if (!notes) throw failure;
    noteFault(file.path, failure);
    return { ...withNotes(notes.parsed, notes, project), document: notes.text, problems: faults };
  }
  record.problems.push(...faults);
  if (!notes || timeOf(record) - timeOf(notes.parsed) > PAUSE_MS)
    return { ...record, folder: project, isPlainText: true };
  return {
    ...withNotes(together(record, notes.parsed), notes, project),
    document: `${notes.text.trimEnd()}\n\n## HANDOFF.json\n\n\`\`\`\`json\n${file.text().trim()}\n\`\`\`\`\n`,
    attachments: [notes.path],
  };
}
