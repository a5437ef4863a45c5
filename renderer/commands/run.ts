import { useQuery } from '@tanstack/react-query';
import { COMMANDS, type CommandId } from '../../shared/commands';
import { queries } from '../engine/queries';
import { afterSearch } from '../list-model/search';
import { selectedRow, useList } from '../list-model/store';
import { showError } from '../state/feedback';
import { afterUndo, useUndos } from '../state/undo';
import { REGISTRY } from './registry';
import { situationNow, withDetail, type Situation } from './situation';

export interface CommandState {
  label: string;
  applies: boolean;
}

/** Waits for an Undo or a search that is about to change the selection. */
export const whenSettled = (action: () => void): void => afterUndo(() => afterSearch(action));

/** It acts on what is selected when it is asked for, even if it must then wait for that handoff's detail. */
export function runCommand(id: CommandId): void {
  const { action, needsDetail, isGeneral } = REGISTRY[id];
  const run = (): void => {
    const situation = situationNow();
    if (!needsDetail || !situation.one || situation.detail) return action(situation)?.();
    withDetail(situation).then((known) => action(known)?.(), showError);
  };
  if (isGeneral) run();
  else whenSettled(run);
}

export function stateOf(id: CommandId, situation: Situation): CommandState {
  const { action, label } = REGISTRY[id];
  return { label: label?.(situation) ?? COMMANDS[id].label, applies: action(situation) !== null };
}

/** For a component that shows commands: it is drawn again whenever their situation changes. */
export function useCommands(): (id: CommandId) => CommandState {
  const row = selectedRow(useList());
  useUndos();
  useQuery({ ...queries.status(), select: ({ agent }) => agent, notifyOnChangeProps: ['data'] });
  useQuery({ ...queries.detail(row?.id ?? ''), enabled: row !== null, notifyOnChangeProps: ['data'] });
  const situation = situationNow();
  return (id) => stateOf(id, situation);
}
