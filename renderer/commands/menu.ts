import type { CommandId } from '../../shared/commands';
import { call } from '../engine/call';
import { showError, toast } from '../state/feedback';
import { useView } from '../state/view';
import { REGISTRY } from './registry';
import { runCommand, stateOf } from './run';
import { situationNow, withDetail, type Situation } from './situation';

const WAYS_ON: CommandId[] = [
  'copyPrompt',
  'openInAgent',
  'chooseAgent',
  'resumeSession',
  'copyCommand',
  'restore',
];
const WAYS_BACK: CommandId[] = ['getBack', 'rescueFiles', 'rescuePatch', 'dismissLoss'];
const MORE: CommandId[][] = [
  ['toggleDone', 'snooze', 'togglePin', 'keepOpen', 'accept'],
  ['openFile', 'revealFile', 'openRepo', 'exportTask'],
  ['hide', 'trash'],
];

const targetOf = ({ list: { selection } }: Situation): string =>
  `${selection.key} ${selection.several.length}`;

const waysIn = ({ one }: Situation): CommandId[][] =>
  one?.isLost ? [WAYS_BACK, WAYS_ON] : [WAYS_ON, WAYS_BACK];

/** A native menu of the commands that apply, below `anchor` or else at the pointer. */
async function popUp(
  groupsIn: (situation: Situation) => CommandId[][],
  anchor?: Element | null,
): Promise<void> {
  const box = anchor?.getBoundingClientRect();
  const situation = await withDetail(situationNow());
  const items = groupsIn(situation)
    .map((group) =>
      group.flatMap((command) => {
        const { label, applies } = stateOf(command, situation);
        return applies ? { command, label } : [];
      }),
    )
    .filter((group) => group.length > 0)
    .flatMap((group, index) => (index > 0 ? [null, ...group] : group));
  if (items.length === 0) return toast('There is nothing else to do with it');
  await call('system.menu', {
    items,
    target: targetOf(situation),
    at: box && { x: box.left, y: box.bottom + 4 },
  });
}

export const showRowMenu = (anchor?: Element | null): void =>
  void popUp((situation) => [...waysIn(situation), ...MORE], anchor).catch(showError);

export const showMoreActions = (anchor: Element): void => void popUp(() => MORE, anchor).catch(showError);

export function showOtherWays(main: CommandId, anchor: Element | null): void {
  const others = (situation: Situation): CommandId[][] =>
    waysIn(situation).map((group) => group.filter((command) => command !== main));
  popUp(others, anchor).catch(showError);
}

/** `target` is what was selected when a context menu opened. */
export function runFromMenu(id: CommandId, target: string | undefined): void {
  const isForTask = !REGISTRY[id].isGeneral && id !== 'newHandoff';
  // A dialog hides the selection.
  if (isForTask && useView.getState().dialog) return;
  if (isForTask && target && target !== targetOf(situationNow()))
    return toast('Nothing was done: that task left the list while the menu was open');
  runCommand(id);
}
