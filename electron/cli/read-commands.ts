// The commands that only look. Each returns its exit code.
import { hasErrors, isOpen } from '../../shared/handoff';
import { INSTALL_SKILL, someOf } from '../../shared/wording';
import { newestFirst, type Entry } from '../engine/tasks/entries';
import type { Desk } from '../engine/desk';
import { holdsSecret, SECRET_WARNING } from '../engine/snapshots/rescue';
import { DeskError, NoMatchError } from '../common/errors';
import { maskSecrets } from '../common/secrets';
import { changesOf, comparisonOf } from '../engine/views/changes';
import { promptOf } from '../engine/views/prompt';
import { problemsOf, rowOf } from '../engine/views/row';
import { sourceStatuses } from '../engine/views/status';
import { changesJson, handoffJson, JSON_VERSION } from './json';
import { print, printBytes, printJson, warn } from './output';
import { entriesAt, existingFolder, findEntry, loadFiles, namesFolder } from './targets';
import { checkText, listText } from './text';

export async function list(
  desk: Desk,
  options: { all?: boolean; repo?: string; json?: boolean },
): Promise<number> {
  const { catalog, checker } = desk;
  const folder = options.repo === undefined ? null : existingFolder(options.repo);
  if (folder) catalog.visit(folder);
  // The JSON holds prompts, which say where the work went.
  checker.isThorough = options.json === true;
  const wanted = (): Entry[] =>
    (folder ? entriesAt(desk, folder, 'repo') : [...catalog.entries.values()].sort(newestFirst)).filter(
      ({ state }) => options.all || isOpen(state),
    );
  const checkAll = async (): Promise<void> => {
    const folders = new Set(
      wanted().flatMap((entry) => (entry.folder && !checker.resultFor(entry) ? entry.folder : [])),
    );
    await Promise.all([...folders].map((each) => checker.check(each)));
  };
  await loadFiles(desk);
  await Promise.all([checkAll(), catalog.askServers(), catalog.saveCache()]);
  await checkAll();

  for (const { label, status, hasFailed } of sourceStatuses(desk)) if (hasFailed) warn(`${label}: ${status}`);
  const results = wanted().flatMap((entry) => {
    const check = checker.resultFor(entry);
    return check ? [{ entry, check }] : [];
  });
  if (options.json)
    printJson({
      version: JSON_VERSION,
      handoffs: results.map(({ entry, check }) => handoffJson(entry, check)),
    });
  else if (results.length > 0) print(listText(results.map(({ entry, check }) => rowOf(entry, check))));
  else if (folder) print(`No ${options.all ? '' : 'open '}handoffs in ${folder}.`);
  else if (catalog.entries.size > 0) print('No open handoffs. --all lists those that are done.');
  else
    print(
      `No handoffs yet. We look in ~/.mstack/handoffs and in your repos. To have your agent write them:\n  ${INSTALL_SKILL}`,
    );
  return folder && results.length === 0 ? 1 : 0;
}

export async function check(desk: Desk, target: string, options: { json?: boolean }): Promise<number> {
  const { id } = await findEntry(desk, target);
  desk.takesSnapshotOf = (entry) => entry.id === id;
  const { entry, check } = await desk.checkAfresh(id);
  const changes = await changesOf(desk, entry, check);
  if (options.json) printJson({ ...handoffJson(entry, check), changes: changesJson(changes, check) });
  else print(checkText(entry, check, changes));
  const problems = problemsOf(entry, check);
  if (problems.some(({ code }) => code === 'unreadable')) return 2;
  return hasErrors(problems) || check.drift.verdict !== 'in-sync' ? 1 : 0;
}

async function newestOpen(desk: Desk, given: string): Promise<Entry> {
  const folder = existingFolder(given);
  desk.catalog.visit(folder);
  await loadFiles(desk);
  await desk.catalog.askServers();
  const open = entriesAt(desk, folder, 'worktree').filter(({ state }) => isOpen(state));
  const entry = open.find((candidate) => promptOf(candidate, null) !== null) ?? open[0];
  if (!entry) throw new NoMatchError(`There is no open handoff for ${folder}.`);
  return entry;
}

export async function prompt(desk: Desk, target: string): Promise<number> {
  const { id } = await (namesFolder(target) ? newestOpen(desk, target) : findEntry(desk, target));
  const { entry, check } = await desk.checkAfresh(id);
  const text = promptOf(entry, check);
  if (text === null) {
    const [problem] = entry.handoff.problems;
    throw new (problem?.code === 'unreadable' ? DeskError : NoMatchError)(
      `This handoff cannot be resumed. ${problem?.message ?? ''}`,
    );
  }
  const masked = maskSecrets(text);
  // Into a pipe, this is a copy and must be exact. On a terminal it is only being shown.
  print(process.stdout.isTTY ? masked : text);
  if (masked !== text)
    warn(
      process.stdout.isTTY ? 'A secret is masked here. Pipe the prompt to get it exactly.' : SECRET_WARNING,
    );
  if (check.drift.verdict !== 'in-sync' && text === promptOf(entry, null))
    warn(`Note: ${rowOf(entry, check).summary}.`);
  return 0;
}

export async function fingerprint({ checker }: Desk, given: string): Promise<number> {
  const result = await (await checker.reader(existingFolder(given))).fingerprint();
  if (!result) throw new NoMatchError(`${given} has no commit yet, so it has no fingerprint.`);
  print(result.value);
  return 0;
}

export async function diff(desk: Desk, target: string): Promise<number> {
  const { entry, check } = await desk.checkAfresh((await findEntry(desk, target)).id);
  const { drift } = check;
  if (!drift.range && drift.tree === 'unknown')
    throw new NoMatchError(maskSecrets(`${drift.summary}. ${drift.fix?.text ?? ''}`));
  const comparison = await comparisonOf(desk, entry, check);
  const { bytes, omitted } = await comparison.patch(comparison.files);
  printBytes(bytes);
  if (comparison.note) warn(comparison.note);
  for (const { path, uncommitted } of comparison.listed)
    warn(`  ${maskSecrets(path)}: ${uncommitted ? 'still' : 'no longer'} uncommitted`);
  if (omitted.length > 0) warn(`Left out, as too large or not a plain file: ${someOf(omitted, 10)}.`);
  if (holdsSecret(bytes)) warn(SECRET_WARNING);
  return 0;
}
