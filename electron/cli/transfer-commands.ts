// restore, export and import. Each returns its exit code.
import type { Engine } from '../../shared/api/engine';
import { DeskError } from '../../shared/api/errors';
import { IGNORED_STAY, type Fact } from '../../shared/transfer';
import { grouped, shortSha } from '../../shared/wording';
import { oneLine } from '../common/controls';
import { print, warn } from './output';
import { untilInterrupted } from './signals';

export interface DestinationOptions {
  to: string;
  atTip?: boolean;
  agent?: string;
  dryRun?: boolean;
  older?: boolean;
}

const MAX_LISTED = 50;

const factLine = ({ label, text }: Fact): string => `  ${`${label}:`.padEnd(13)}${oneLine(text)}`;

export async function restore(
  engine: Engine,
  target: string,
  { to, atTip, agent, dryRun, older }: DestinationOptions,
): Promise<number> {
  await engine.call('restore.choose', { target, what: 'folder', path: to });
  const input = { target, choice: atTip ? 'tip' : 'recorded', isDryRun: dryRun, agent, allowsOlder: older };
  const { message, facts, warnings, isWhole } = await engine.call('restore.run', input, untilInterrupted());
  print([message, ...facts.map(factLine)].join('\n'));
  warnings.forEach(warn);
  return isWhole ? 0 : 1;
}

export async function importTask(
  engine: Engine,
  file: string,
  options: DestinationOptions & { repo?: string },
): Promise<number> {
  const target = await engine.call('restore.openFile', { path: file });
  if (options.repo !== undefined)
    await engine.call('restore.choose', { target, what: 'clone', path: options.repo });
  return restore(engine, target, options);
}

function listed(lines: string[]): string[] {
  const more = lines.length > MAX_LISTED ? [`and ${grouped(lines.length - MAX_LISTED)} more`] : [];
  return [...lines.slice(0, MAX_LISTED), ...more].map((line) => `    ${oneLine(line)}`);
}

export async function exportTask(
  engine: Engine,
  target: string,
  { to, dryRun = false, laterWork: withLaterWork }: { to?: string; dryRun?: boolean; laterWork?: boolean },
): Promise<number> {
  const path = dryRun ? null : to;
  if (!path && !dryRun) throw new DeskError('bad-input', 'Say where to put it: --to FILE.');
  const signal = untilInterrupted();
  const saved = path ? await engine.call('export.write', { target, path, withLaterWork }, signal) : null;
  const contents =
    saved?.contents ?? (await engine.call('export.contents', { target, withLaterWork }, signal));
  const details: Record<string, string[]> = {
    Commits: contents.commits.map(({ sha, subject }) => `${shortSha(sha)} ${subject}`),
    Uncommitted: contents.files.map(
      ({ path, note }) => `${path} (${note.replace(/^\p{Lu}/u, (first) => first.toLowerCase())})`,
    ),
  };
  const lines = contents.facts.flatMap((fact) => [factLine(fact), ...listed(details[fact.label] ?? [])]);
  print(
    [saved?.message ?? 'Nothing was written. Without --dry-run, the file would contain:', ...lines].join(
      '\n',
    ),
  );
  for (const warning of [
    contents.secrets ?? [],
    contents.warnings,
    contents.laterWork && !withLaterWork ? 'To include the later work, add --later-work.' : [],
    saved?.warnings ?? [],
    IGNORED_STAY,
  ].flat())
    warn(warning);
  return contents.isWhole ? 0 : 1;
}
