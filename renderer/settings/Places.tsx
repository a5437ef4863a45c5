import {
  ArrowRight,
  Asterisk,
  CircleAlert,
  FileText,
  Folder,
  FolderGit2,
  ShieldCheck,
  type LucideIcon,
} from 'lucide-react';
import { type ReactNode } from 'react';
import type { Place, SettingsView } from '../../shared/status';
import { addPlace, pickPlace } from '../commands/actions';
import { changeSettings, forgetLocation } from '../commands/settings';
import { Section } from '../ui/Section';
import { call } from '../engine/call';
import { attempt, toast } from '../state/feedback';
import { setTyped, useTyped } from '../state/typed';
import { Button } from '../ui/Button';
import { HomePath } from '../ui/HomePath';
import { useShowMore } from '../ui/ShowMore';
import { save } from './Setting';

const ICONS: Record<Place['kind'], LucideIcon> = {
  repo: FolderGit2,
  folder: Folder,
  file: FileText,
  glob: Asterisk,
  missing: CircleAlert,
  refused: CircleAlert,
};
const GROUPS: [origin: Place['origin'], heading: string, action: string, doing: string][] = [
  ['added', 'Added by you', 'Remove', 'removing'],
  ['hidden', 'Hidden', 'Show', 'showing'],
  ['found', 'Found in your code folders, or named by a handoff', 'Hide', 'hiding'],
];

interface PathListProps {
  heading: string;
  action: string;
  places: { id: string; path: string; kind?: Place['kind']; to?: string }[];
  onAction: (id: string) => Promise<unknown>;
}

function PathList({ heading, action, places, onAction }: PathListProps): ReactNode {
  const [shown, more] = useShowMore(places, 50, 'place');
  if (places.length === 0) return null;
  return (
    <Section heading={heading}>
      <ul className="places">
        {shown.map(({ id, path, kind, to }) => {
          const Icon = kind ? ICONS[kind] : ShieldCheck;
          return (
            <li key={id}>
              <Icon className="muted" aria-hidden />
              <HomePath path={path} className={to ? '' : 'grow'} />
              {to && <ArrowRight className="muted" aria-label="is at" />}
              {to && <HomePath path={to} className="grow" />}
              {kind === 'missing' && <span className="tag amber">Missing</span>}
              {kind === 'refused' && <span className="tag amber">No access</span>}
              <Button
                tone="quiet"
                className="small"
                aria-label={`${action} ${path}`}
                onClick={() => void save(onAction(id))}
              >
                {action}
              </Button>
            </li>
          );
        })}
      </ul>
      {more}
    </Section>
  );
}

export function Places({ settings: { places, trusted, choices } }: { settings: SettingsView }): ReactNode {
  const path = useTyped((typed) => typed.place ?? '');
  const setPath = (text: string): void => setTyped('place', text);
  return (
    <div className="tab-panel">
      <form
        className="section"
        onSubmit={(event) => {
          event.preventDefault();
          attempt(addPlace(path.trim()).then(() => setPath('')));
        }}
      >
        <div className="buttons">
          <input
            className="grow path-input"
            aria-label="Path to add"
            placeholder="A repo, a folder, a handoff or a glob"
            value={path}
            onChange={({ target }) => setPath(target.value)}
          />
          <Button type="submit" disabled={!path.trim()}>
            Add
          </Button>
          <Button onClick={() => pickPlace('folder')}>Folder…</Button>
          <Button onClick={() => pickPlace('file')}>File…</Button>
        </div>
        <p className="note">
          A glob such as notes/*.md is looked for in every repo, unless it starts with / or ~. You can also
          drop a place on the window. We already look in code, src, dev, projects, work, repos and git under
          your home folder.
        </p>
      </form>
      <PathList
        heading="Trusted to run their own git programs"
        action="Stop trusting"
        places={trusted}
        onAction={(id) =>
          changeSettings('ending the trust in a repo', () => call('settings.distrust', { id }))
        }
      />
      <PathList
        heading="Located by you"
        action="Forget"
        places={choices.map(({ id, from, to }) => ({ id, path: from, kind: 'folder', to }))}
        onAction={forgetLocation}
      />
      {GROUPS.map(([origin, heading, action, doing]) => (
        <PathList
          key={origin}
          heading={heading}
          action={action}
          places={places.filter((place) => place.origin === origin)}
          onAction={(id) =>
            changeSettings(`${doing} a place`, () => call('places.toggle', { id })).then(
              (message) => message && toast(message),
            )
          }
        />
      ))}
    </div>
  );
}
