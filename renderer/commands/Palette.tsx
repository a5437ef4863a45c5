import './palette.css';
import { Command } from 'cmdk';
import { useState, type ReactNode } from 'react';
import { flushSync } from 'react-dom';
import { COMMAND_IDS, COMMANDS, keysOf, type CommandId } from '../../shared/commands';
import { groupBy } from '../../shared/memo';
import type { Row } from '../../shared/rows';
import { fold, searchTerms } from '../../shared/search';
import { StandingIcon } from '../list-model/Standing';
import { goTo, select } from '../list-model/navigation';
import { useList } from '../list-model/store';
import { homeOf } from '../list-model/views';
import { closeDialog } from '../state/view';
import { Dialog } from '../ui/Dialog';
import { Keys } from '../ui/Keys';
import { REGISTRY } from './registry';
import { runCommand, useCommands } from './run';

const MAX_FOUND = 6;
const UNLISTED: CommandId[] = ['palette', 'goOn'];
const HOMES = ['open', 'snoozed', 'done', null];

/** From the start of a word, so that "pin" does not find "shopping". Some scripts have no spaces to go by. */
function names(title: string, terms: string[]): boolean {
  const folded = fold(title);
  const words = folded.split(/[^a-z0-9]+/);
  return terms.every((term) =>
    /^[a-z0-9]+$/.test(term) ? words.some((word) => word.startsWith(term)) : folded.includes(term),
  );
}

/** Enter takes the first line, so going to a thing stands above changing one. */
export function Palette(): ReactNode {
  const command = useCommands();
  const all = useList((list) => list.all);
  const [text, setText] = useState('');
  const terms = searchTerms(text);
  const phrase = terms.join(' ');
  const matches = (label: string): boolean => terms.every((term) => fold(label).includes(term));
  const choose = (run: () => void) => () => {
    // Closed first, since a closing dialog gives the focus back to where it was.
    flushSync(closeDialog);
    run();
  };

  // We filter, since cmdk would need an element for each of thousands of tasks.
  const rankOf = ({ id, label }: { id: CommandId; label: string }): number =>
    fold(label).startsWith(phrase) ? 0 : REGISTRY[id].onlyShows ? 1 : 2;
  const commands = COMMAND_IDS.map((id) => ({ id, ...command(id) }))
    // Undo's label names a task, and that name must not find it.
    .filter(({ id, applies, label }) => applies && matches(id === 'undo' ? COMMANDS.undo.label : label))
    .filter(({ id }) => !UNLISTED.includes(id))
    .sort((a, b) => rankOf(a) - rankOf(b));
  const rows = terms.length > 0 ? [...all.values()] : [];
  const orderOf = (row: Row): number =>
    (fold(row.title) === phrase ? 0 : HOMES.length) + HOMES.indexOf(homeOf(row));
  const tasks = [
    ...groupBy(
      rows.filter(({ title }) => names(title, terms)),
      orderOf,
    ),
  ]
    .sort(([a], [b]) => a - b)
    .flatMap(([, alike]) => alike)
    .slice(0, MAX_FOUND);
  const repos = [
    ...new Map(
      rows.flatMap(({ repo }) => (repo && names(repo.name, terms) ? [[repo.key, repo] as const] : [])),
    ).values(),
  ].slice(0, MAX_FOUND);
  const repoGroup = repos.length > 0 && (
    <Command.Group heading="Repos">
      {repos.map(({ key, name }) => (
        <Command.Item key={key} value={key} onSelect={choose(() => goTo('open', key))}>
          {name}
        </Command.Item>
      ))}
    </Command.Group>
  );
  const namesRepo = repos.some(({ name }) => fold(name) === phrase);

  return (
    <Dialog title="Command palette" className="palette" isBare>
      <Command label="Task, repo or command" shouldFilter={false} loop vimBindings={false}>
        <Command.Input
          data-autofocus
          value={text}
          onValueChange={setText}
          placeholder="Type a task, a repo or a command"
        />
        {/* A new list for each text starts at its top. */}
        <Command.List key={text}>
          <Command.Empty>
            Nothing has that name. To search inside handoffs, close this and press /.
          </Command.Empty>
          {namesRepo && repoGroup}
          {tasks.length > 0 && (
            <Command.Group heading="Tasks">
              {tasks.map((row) => (
                <Command.Item key={row.id} value={row.id} onSelect={choose(() => select(row.id))}>
                  <StandingIcon row={row} />
                  <span className="truncate grow">{row.title}</span>
                  <span className="muted">{row.repo?.name}</span>
                </Command.Item>
              ))}
            </Command.Group>
          )}
          {!namesRepo && repoGroup}
          {commands.length > 0 && (
            <Command.Group heading={tasks.length + repos.length > 0 ? 'Commands' : undefined}>
              {commands.map(({ id, label }) => (
                <Command.Item key={id} value={id} onSelect={choose(() => runCommand(id))}>
                  <span className="truncate grow">{label}</span>
                  <Keys keys={keysOf(id).slice(0, 1)} />
                </Command.Item>
              ))}
            </Command.Group>
          )}
        </Command.List>
      </Command>
    </Dialog>
  );
}
