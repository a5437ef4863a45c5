// The commands that only look. Each returns its exit code.
import type { Engine } from '../../shared/api/engine';
import { hasErrors } from '../../shared/handoff';
import { INSTALL_SKILL, SECRET_WARNING, someOf } from '../../shared/wording';
import { changesJson, handoffJson, JSON_VERSION } from './json';
import { print, printBytes, printJson, warn } from './output';
import { checkText, listText } from './text';

export async function list(
  engine: Engine,
  { all = false, repo, json = false }: { all?: boolean; repo?: string; json?: boolean },
): Promise<number> {
  // The JSON holds prompts, which say where the work went.
  const input = { folder: repo, includesClosed: all, inFull: json };
  const { reports, folder, isAnyKnown, faults } = await engine.call('report.list', input);
  for (const { label, status } of faults) warn(`${label}: ${status}`);
  if (json) printJson({ version: JSON_VERSION, handoffs: reports.map(handoffJson) });
  else if (reports.length > 0) print(listText(reports.map(({ row }) => row)));
  else if (folder) print(`No ${all ? '' : 'open '}handoffs in ${folder}.`);
  else if (isAnyKnown) print('No open handoffs. --all lists those that are done.');
  else
    print(
      `No handoffs yet. We look in ~/.mstack/handoffs and in your repos. To have your agent write them:\n  ${INSTALL_SKILL}`,
    );
  return folder && reports.length === 0 ? 1 : 0;
}

export async function check(engine: Engine, target: string, options: { json?: boolean }): Promise<number> {
  const report = await engine.call('report.check', { target });
  if (options.json) printJson({ ...handoffJson(report), changes: changesJson(report) });
  else print(checkText(report));
  if (report.problems.some(({ code }) => code === 'unreadable')) return 2;
  return hasErrors(report.problems) || report.drift.verdict !== 'in-sync' ? 1 : 0;
}

export async function prompt(engine: Engine, target: string): Promise<number> {
  const { exact, masked, hasSecret, untoldDrift } = await engine.call('report.prompt', { target });
  // Into a pipe, this is a copy and must be exact. On a terminal it is only being shown.
  const { isTTY } = process.stdout;
  print(isTTY ? masked : exact);
  if (hasSecret) warn(isTTY ? 'A secret is masked here. Pipe the prompt to get it exactly.' : SECRET_WARNING);
  if (untoldDrift) warn(`Note: ${untoldDrift}.`);
  return 0;
}

export async function fingerprint(engine: Engine, folder: string): Promise<number> {
  print(await engine.call('report.fingerprint', { folder }));
  return 0;
}

export async function diff(engine: Engine, target: string): Promise<number> {
  const { bytes, note, listed, omitted, hasSecret } = await engine.call('report.diff', { target });
  printBytes(bytes);
  if (note) warn(note);
  for (const { path, uncommitted } of listed)
    warn(`  ${path}: ${uncommitted ? 'still' : 'no longer'} uncommitted`);
  if (omitted.length > 0) warn(`Left out, as too large or not a plain file: ${someOf(omitted, 10)}.`);
  if (hasSecret) warn(SECRET_WARNING);
  return 0;
}
