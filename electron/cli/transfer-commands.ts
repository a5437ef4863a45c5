// restore, export and import. Each returns its exit code.
import type { Command } from 'commander';
import type { Input } from '../../shared/api/calls';
import type { Engine } from '../../shared/api/engine';
import { DeskError } from '../../shared/api/errors';
import { IGNORED_STAY, type Fact, type Transferred } from '../../shared/transfer';
import { grouped, shortSha } from '../../shared/wording';
import { oneLine } from '../common/controls';
import { ANY_AGENT, print, warn } from './output';
import { untilInterrupted } from './signals';

export interface DestinationOptions {
  to: string;
  atTip?: boolean;
  agent?: string;
  dryRun?: boolean;
}

const MAX_LISTED = 50;

export const withDestination = (command: Command): Command =>
  command
    .requiredOption('--to <dir>', 'make the worktree in this new or empty folder')
    .option('--at-tip', 'for a parked branch that has moved on, start at its tip')
    .option('--agent <name>', `then start ${ANY_AGENT} there`)
    .option('--dry-run', 'only show what would be made');

function destinationOf({
  to,
  atTip = false,
  agent,
  dryRun = false,
}: DestinationOptions): Omit<Input<'save.restore'>, 'target'> {
  return { folder: to, isAtTip: atTip, isDryRun: dryRun, agent };
}

const factLine = ({ label, text }: Fact): string => `  ${`${label}:`.padEnd(13)}${oneLine(text)}`;

function tell({ message, facts, warnings, isWhole }: Transferred): number {
  print([message, ...facts.map(factLine)].join('\n'));
  warnings.forEach(warn);
  return isWhole ? 0 : 1;
}

export const restore = async (engine: Engine, target: string, options: DestinationOptions): Promise<number> =>
  tell(await engine.call('save.restore', { target, ...destinationOf(options) }, untilInterrupted()));

export const importTask = async (
  engine: Engine,
  file: string,
  options: DestinationOptions & { repo?: string },
): Promise<number> =>
  tell(
    await engine.call(
      'save.import',
      { file, repo: options.repo, ...destinationOf(options) },
      untilInterrupted(),
    ),
  );

function listed(lines: string[]): string[] {
  const more = lines.length > MAX_LISTED ? [`and ${grouped(lines.length - MAX_LISTED)} more`] : [];
  return [...lines.slice(0, MAX_LISTED), ...more].map((line) => `    ${oneLine(line)}`);
}

export async function exportTask(
  engine: Engine,
  target: string,
  { to, dryRun = false }: { to?: string; dryRun?: boolean },
): Promise<number> {
  const path = dryRun ? null : to;
  if (!path && !dryRun) throw new DeskError('bad-input', 'Say where to put it: --to FILE.');
  const { contents, saved } = await engine.call(
    'save.export',
    { target, path: path ?? null },
    untilInterrupted(),
  );
  const details: Record<string, string[]> = {
    Commits: contents.commits.map(({ sha, subject }) => `${shortSha(sha)} ${subject}`),
    Uncommitted: contents.files.map(
      ({ path, note }) => `${path} (${note.replace(/^\p{Lu}/u, (first) => first.toLowerCase())})`,
    ),
  };
  const lines = contents.facts.flatMap((fact) => [factLine(fact), ...listed(details[fact.label] ?? [])]);
  print(
    [saved?.message ?? 'Nothing was written. Without --dry-run, the file would hold:', ...lines].join('\n'),
  );
  for (const warning of [
    contents.secrets ?? [],
    contents.warnings,
    saved?.warnings ?? [],
    IGNORED_STAY,
  ].flat())
    warn(warning);
  return contents.isWhole ? 0 : 1;
}
