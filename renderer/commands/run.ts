import { useQuery } from '@tanstack/react-query';
import { COMMANDS, type CommandId } from '../../shared/commands';
import { queries } from '../engine/queries';
import { selectedRow, useList } from '../list-model/store';
import { keyInTurn } from '../state/in-turn';
import { useUndos } from '../state/undo';
import { REGISTRY } from './registry';
import { situationNow, withDetail, type Situation } from './situation';

export interface CommandState {
  label: string;
  applies: boolean;
}

/** It acts on what is selected when its turn comes, even if it must then wait for that handoff's detail. */
export function runCommand(id: CommandId): void {
  const { action, needsDetail, isGeneral } = REGISTRY[id];
  const run = (): Promise<void> | void => {
    const situation = situationNow();
    if (!needsDetail || !situation.one || situation.detail) return action(situation)?.();
    return withDetail(situation).then((known) => action(known)?.());
  };
  if (isGeneral) void run();
  else keyInTurn(run);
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
