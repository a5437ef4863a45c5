// The commands that write something. Each returns its exit code.
import type { Engine } from '../../shared/api/engine';
import { DeskError } from '../../shared/api/errors';
import type { Saved } from '../../shared/results';
import { print, warn } from './output';

function tell({ message, warnings }: Saved): number {
  print(message);
  warnings.forEach(warn);
  return 0;
}

export const done = async (engine: Engine, target: string, isDone: boolean): Promise<number> =>
  tell(await engine.call('save.done', { target, isDone }));

export async function answer(engine: Engine, target: string, number: string, text: string): Promise<number> {
  if (!/^\d{1,9}$/.test(number))
    throw new DeskError('bad-input', `${number} is not a question's number. status shows them.`);
  return tell(await engine.call('save.answer', { target, question: Number(number), text }));
}

export async function rescue(
  engine: Engine,
  target: string,
  { to, patch }: { to?: string; patch?: string },
): Promise<number> {
  const path = to ?? patch;
  if (!path) throw new DeskError('bad-input', 'Say where to put it: --to DIR or --patch FILE.');
  const rescued = await engine.call('save.rescue', {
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
  print(await engine.call('save.dismissal', { target, isDismissed: !undo }));
  return 0;
}

export async function hide(
  engine: Engine,
  target: string,
  { undo = false }: { undo?: boolean },
): Promise<number> {
  const path = await engine.call('save.hiding', { target, isHidden: !undo });
  print(undo ? `${path} is no longer hidden.` : `${path} is hidden, whatever is written to it.`);
  return 0;
}

export async function add(
  engine: Engine,
  given: string,
  { trust = false, glob = false }: { trust?: boolean; glob?: boolean },
): Promise<number> {
  if (glob) {
    print(`Added the glob ${await engine.call('save.glob', { glob: given })}.`);
    return 0;
  }
  const { path, kind, programs } = await engine.call('save.place', { path: given, trust });
  print(`Added the ${kind} ${path}.`);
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
  force?: boolean;
}

export async function create(
  engine: Engine,
  folder: string | undefined,
  options: NewOptions,
): Promise<number> {
  const { from, title = '', next: nextStep = '', goal = '', force: isForced } = options;
  const { gate: gates = [], decision: decisions = [], gotcha: gotchas = [] } = options;
  const draft = { title, nextStep, goal, gates, decisions, gotchas };
  if (from === undefined && (options.title === undefined || options.next === undefined))
    throw new DeskError('bad-input', 'new needs --title and --next, or --from.');
  const { path, objections } = await (from === undefined
    ? engine.call('save.handoff', { folder: folder ?? '.', draft, isForced })
    : engine.call('save.continuation', { from, folder, draft, isForced }));
  return tell({ message: path, warnings: objections });
}
