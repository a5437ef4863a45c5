// The commands that write something. Each returns its exit code.
import { existsSync, statSync } from 'node:fs';
import { dirname } from 'node:path';
import type { Engine } from '../../shared/api/engine';
import { DeskError } from '../../shared/api/errors';
import { maskedText } from '../../shared/draft';
import type { Saved } from '../../shared/results';
import { TASK_ENDING } from '../../shared/transfer';
import { count } from '../../shared/wording';
import { typedPath } from '../common/system/path-forms';
import { print, warn } from './output';

function tell({ message, warnings }: Saved): number {
  print(message);
  warnings.forEach(warn);
  return 0;
}

export const done = async (engine: Engine, target: string, isDone: boolean): Promise<number> =>
  tell(await engine.call('handoff.setState', { targets: [target], state: isDone ? 'done' : 'open' }));

export async function answer(engine: Engine, target: string, number: string, text: string): Promise<number> {
  if (!/^\d{1,9}$/.test(number))
    throw new DeskError(
      'bad-input',
      `${number} is not a question number. handoff-desk status lists the questions.`,
    );
  return tell(await engine.call('handoff.answer', { target, question: Number(number), text }));
}

export async function rescue(
  engine: Engine,
  target: string,
  { to, patch }: { to?: string; patch?: string },
): Promise<number> {
  const path = to ?? patch;
  if (!path) throw new DeskError('bad-input', 'Say where to put it: --to DIR or --patch FILE.');
  const rescued = await engine.call('handoff.rescueTo', {
    target,
    as: to ? 'files' : 'patch',
    path,
  });
  tell(rescued);
  return rescued.isWhole ? 0 : 1;
}

export async function dismiss(
  engine: Engine,
  target: string,
  { undo = false }: { undo?: boolean },
): Promise<number> {
  print(await engine.call('handoff.dismissLoss', { target, isDismissed: !undo }));
  return 0;
}

export async function hide(
  engine: Engine,
  target: string,
  { undo = false, leftBehind }: { undo?: boolean; leftBehind?: boolean },
): Promise<number> {
  if (leftBehind) {
    const root = await engine.call('leftBehind.hide', { repo: target, isHidden: !undo });
    print(`The work in ${root} is ${undo ? 'no longer hidden' : 'hidden until there is new work'}.`);
    return 0;
  }
  const { path } = await engine.call('handoff.hide', { target, isHidden: !undo });
  print(undo ? `${path} is no longer hidden.` : `${path} is hidden, and stays hidden if it changes.`);
  return 0;
}

export async function add(
  engine: Engine,
  given: string,
  { trust = false, glob = false }: { trust?: boolean; glob?: boolean },
): Promise<number> {
  const path = glob ? given : typedPath(given);
  // Trust first: it fails outside a repo, and a command that fails should change nothing.
  const repo = (): string => (existsSync(path) && statSync(path).isFile() ? dirname(path) : path);
  const programs =
    trust && !path.endsWith(TASK_ENDING) ? await engine.call('places.trust', { repo: repo() }) : [];
  const { place, repos } = await engine.call('places.add', { path, isGlob: glob });
  if (!place)
    throw new DeskError(
      'bad-input',
      `${given} is an archive. To import an exported task, run: handoff-desk import FILE --to DIR`,
    );
  print(
    `Added the ${place.kind} ${place.path}${repos === undefined ? '' : `, with ${count(repos, 'repo')}`}.`,
  );
  for (const program of programs) print(`Git may now run: ${program}`);
  return 0;
}

export interface NewOptions {
  from?: string;
  title?: string;
  next?: string;
  goal?: string;
  gate?: string[];
  decision?: string[];
  gotcha?: string[];
  goalAndState?: boolean;
  force?: boolean;
}

export async function create(
  engine: Engine,
  folder: string | undefined,
  options: NewOptions,
): Promise<number> {
  const { from, title = '', next: nextStep = '', goal = '', force } = options;
  const { gate: gates = [], decision: decisions = [], gotcha: gotchas = [] } = options;
  const draft = { title, nextStep, goal, gates, decisions, gotchas };
  if (from === undefined && (options.title === undefined || options.next === undefined))
    throw new DeskError('bad-input', 'new needs --title and --next, or --from.');
  if (from === undefined && options.goalAndState)
    throw new DeskError('bad-input', '--goal-and-state needs --from.');
  const { written, objections, masked } = await engine.call('handoff.write', {
    repo: folder,
    from,
    draft,
    isBrief: options.goalAndState,
    despite: force ? 'all' : 'minor',
  });
  if (written)
    return tell({
      message: written.path,
      warnings: [
        ...objections,
        ...(masked ? [maskedText(masked)] : []),
        ...(from === undefined ? (written.superseded ?? []) : []).map(
          ({ id, title }) => `It supersedes "${title}". To keep both: handoff-desk reopen ${id}`,
        ),
      ],
    });
  throw new DeskError(
    'bad-input',
    ['Nothing was written.', ...objections, 'To write it anyway, add --force.'].join(' '),
  );
}

export const accept = async (
  engine: Engine,
  target: string,
  { undo = false }: { undo?: boolean },
): Promise<number> => tell(await engine.call('handoff.accept', { target, isAccepted: !undo }));
