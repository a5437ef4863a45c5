import './palette.css';
import { useQuery } from '@tanstack/react-query';
import { Command } from 'cmdk';
import { useState, type ReactNode } from 'react';
import { COMMAND_IDS, keysOf } from '../../shared/commands';
import { searchTerms } from '../../shared/search';
import { select } from '../engine/pushes';
import { queries } from '../engine/queries';
import { closeDialog, narrow } from '../state/view';
import { Dialog } from '../ui/Dialog';
import { Keys } from '../ui/Keys';
import { VerdictIcon } from '../ui/Verdict';
import { useCommands } from './use-commands';

const MAX_FOUND = 6;

export function Palette(): ReactNode {
  const commands = useCommands();
  const all = useQuery(queries.rows()).data;
  const [text, setText] = useState('');
  const terms = searchTerms(text);
  const matches = (label: string): boolean => terms.every((term) => label.toLowerCase().includes(term));
  const choose = (run: (() => void) | null) => () => {
    closeDialog();
    run?.();
  };

  // We filter, since cmdk would need an element for each of thousands of handoffs.
  const ids = COMMAND_IDS.filter((id) => id !== 'palette' && commands[id].run && matches(commands[id].label));
  const rows = terms.length > 0 ? [...(all?.values() ?? [])] : [];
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
          {ids.map((id) => (
            <Command.Item key={id} value={id} onSelect={choose(commands[id].run)}>
              <span className="truncate grow">{commands[id].label}</span>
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
