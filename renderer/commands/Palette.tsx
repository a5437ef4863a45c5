import './palette.css';
import { Command } from 'cmdk';
import { useState, type ReactNode } from 'react';
import { flushSync } from 'react-dom';
import { COMMAND_IDS, keysOf } from '../../shared/commands';
import { fold, searchTerms } from '../../shared/search';
import { narrow, select } from '../list-model/navigation';
import { useList } from '../list-model/store';
import { closeDialog } from '../state/view';
import { Dialog } from '../ui/Dialog';
import { Keys } from '../ui/Keys';
import { VerdictIcon } from '../ui/Verdict';
import { runCommand, useCommands } from './run';

const MAX_FOUND = 6;

export function Palette(): ReactNode {
  const command = useCommands();
  const all = useList((list) => list.all);
  const [text, setText] = useState('');
  const terms = searchTerms(text);
  const matches = (label: string): boolean => terms.every((term) => fold(label).includes(term));
  const choose = (run: () => void) => () => {
    // Closed first, since a closing dialog gives the focus back to where it was.
    flushSync(closeDialog);
    run();
  };

  // We filter, since cmdk would need an element for each of thousands of handoffs.
  const commands = COMMAND_IDS.map((id) => ({ id, ...command(id) })).filter(
    ({ id, applies, label }) => id !== 'palette' && applies && matches(label),
  );
  const rows = terms.length > 0 ? [...all.values()] : [];
  const handoffs = rows.filter(({ title }) => matches(title)).slice(0, MAX_FOUND);
  const repos = [
    ...new Map(
      rows.flatMap(({ repo }) => (repo && matches(repo.name) ? [[repo.key, repo] as const] : [])),
    ).values(),
  ].slice(0, MAX_FOUND);

  return (
    <Dialog title="Command palette" className="palette" isBare>
      <Command label="Command, handoff or repo" shouldFilter={false} loop vimBindings={false}>
        <Command.Input
          data-autofocus
          value={text}
          onValueChange={setText}
          placeholder="Type a command, a handoff or a repo"
        />
        <Command.List>
          <Command.Empty>
            Nothing has that name. To search inside handoffs, close this and press /.
          </Command.Empty>
          {commands.map(({ id, label }) => (
            <Command.Item key={id} value={id} onSelect={choose(() => runCommand(id))}>
              <span className="truncate grow">{label}</span>
              <Keys keys={keysOf(id).slice(0, 1)} />
            </Command.Item>
          ))}
          {handoffs.length > 0 && (
            <Command.Group heading="Handoffs">
              {handoffs.map(({ id, title, badge, repo }) => (
                <Command.Item key={id} value={id} onSelect={choose(() => select(id))}>
                  <VerdictIcon badge={badge} />
                  <span className="truncate grow">{title}</span>
                  <span className="muted">{repo?.name}</span>
                </Command.Item>
              ))}
            </Command.Group>
          )}
          {repos.length > 0 && (
            <Command.Group heading="Repos">
              {repos.map(({ key, name }) => (
                <Command.Item
                  key={key}
                  value={key}
                  onSelect={choose(() => narrow({ view: 'open', repoKey: key }))}
                >
                  {name}
                </Command.Item>
              ))}
            </Command.Group>
          )}
        </Command.List>
      </Command>
    </Dialog>
  );
}
