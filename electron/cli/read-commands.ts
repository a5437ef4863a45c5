// The commands that only look. Each returns its exit code.
import type { Engine } from '../../shared/api/engine';
import { hasErrors } from '../../shared/handoff';
import type { Listing } from '../../shared/reports';
import { INSTALL_SKILL, SECRET_WARNING, someOf } from '../../shared/wording';
import {
  changesJson,
  handoffJson,
  historyJson,
  leftBehindJson,
  listJson,
  snapshotJson,
  statusJson,
} from './json';
import { print, printBytes, printJson, warn } from './output';
import { checkText, historyText, leftBehindText, listText, MAX_LISTED_CHECKPOINTS, statusText } from './text';

function emptyListText({ folder, isAnyKnown }: Listing<unknown>, all: boolean): string {
  if (folder) return `No ${all ? '' : 'open '}tasks in ${folder}.`;
  return isAnyKnown
    ? 'No open tasks. --all lists those that are done.'
    : `No handoffs yet. We look in ~/.mstack/handoffs and in your repos. To have your agent write them:\n  ${INSTALL_SKILL}`;
}

function printListing<Item>(listing: Listing<Item>, printItems: (listing: Listing<Item>) => void): number {
  for (const { label, status } of listing.faults) warn(`${label}: ${status}`);
  printItems(listing);
  return listing.folder && listing.items.length === 0 ? 1 : 0;
}

interface ListOptions {
  all?: boolean;
  repo?: string;
  json?: boolean;
  leftBehind?: boolean;
}

async function listLeftBehind(engine: Engine, { all, repo, json }: ListOptions): Promise<number> {
  const { worktrees, faults } = await engine.call('leftBehind.list', { repo });
  const shown = worktrees.filter(({ isHidden }) => all || !isHidden);
  faults.forEach(warn);
  if (json) printJson(leftBehindJson(shown));
  else print(shown.map(leftBehindText).join('\n\n') || 'No work is left behind.');
  return repo !== undefined && shown.length === 0 ? 1 : 0;
}

export async function list(engine: Engine, options: ListOptions): Promise<number> {
  if (options.leftBehind) return listLeftBehind(engine, options);
  const { all = false, repo, json } = options;
  const input = { folder: repo, includesClosed: all };
  if (json)
    return printListing(await engine.call('report.list', input), ({ items }) => printJson(listJson(items)));
  return printListing(await engine.call('report.rows', input), (listing) =>
    print(listing.items.length > 0 ? listText(listing.items) : emptyListText(listing, all)),
  );
}

export async function status(engine: Engine, target: string, { json }: { json?: boolean }): Promise<number> {
  const pending = await engine.call('report.status', { target });
  const { reports, notKept } = pending;
  if (json) printJson(statusJson(pending));
  else if (reports.length > 0 || notKept)
    print([...reports.map(statusText), notKept].filter(Boolean).join('\n\n'));
  return 0;
}

export async function history(engine: Engine, target: string, { json }: { json?: boolean }): Promise<number> {
  const found = await engine.call('history.list', { target, compared: json ? 0 : MAX_LISTED_CHECKPOINTS });
  if (json) printJson(historyJson(found));
  else print(historyText(found));
  return 0;
}

export async function check(engine: Engine, target: string, options: { json?: boolean }): Promise<number> {
  const report = await engine.call('report.check', { target });
  if (options.json)
    printJson({ ...handoffJson(report), changes: changesJson(report), snapshot: snapshotJson(report) });
  else print(checkText(report));
  if (report.problems.some(({ code }) => code === 'unreadable')) return 2;
  return hasErrors(report.problems) || report.drift.verdict !== 'in-sync' || report.row.isLost ? 1 : 0;
}

export async function prompt(engine: Engine, target: string, { agent }: { agent?: string }): Promise<number> {
  const { exact, masked, hasSecret, untold } = await engine.call('report.prompt', { target, agent });
  // Into a pipe, this is a copy and must be exact. On a terminal it is only being shown.
  const { isTTY } = process.stdout;
  print(isTTY ? masked : exact);
  if (hasSecret) warn(isTTY ? 'A secret is masked here. Pipe the prompt to get it exactly.' : SECRET_WARNING);
  if (untold) warn(`Note: ${untold}`);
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
  if (omitted.length > 0) warn(`Left out (too large, or not a regular file): ${someOf(omitted, 10)}.`);
  if (hasSecret) warn(SECRET_WARNING);
  return 0;
}
