import './help.css';
import type { ReactNode } from 'react';
import { COMMAND_IDS, COMMANDS, keysOf } from '../../shared/commands';
import { Dialog } from '../ui/Dialog';
import { Keys } from '../ui/Keys';

const SHORTCUTS: [label: string, keys: readonly string[]][] = [
  ['Next task', ['↓', 'j']],
  ['Previous task', ['↑', 'k']],
  ['Unfold or fold', ['→', '←']],
  ['Select several', ['Shift+↓', 'Mod+a']],
  ['Back to the list', ['Esc']],
  ['Show a repo, in the sidebar’s order', ['Mod+5…9']],
  ['All actions of a task', ['Shift+F10']],
  ...COMMAND_IDS.filter((id) => keysOf(id).length > 0).map((id): [string, readonly string[]] => [
    COMMANDS[id].label.replace('…', ''),
    keysOf(id),
  ]),
];

export function Help(): ReactNode {
  return (
    <Dialog title="Keyboard shortcuts" className="help">
      <div className="dialog-body" tabIndex={0} role="group" aria-label="Shortcuts">
        <dl>
          {SHORTCUTS.map(([label, keys]) => (
            <div key={label}>
              <dt>{label}</dt>
              <dd>
                <Keys keys={keys} />
              </dd>
            </div>
          ))}
        </dl>
      </div>
    </Dialog>
  );
}
