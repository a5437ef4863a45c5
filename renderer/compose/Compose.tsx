import './compose.css';
import { useMutation, useQuery } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import type { Draft, RepoFacts } from '../../shared/draft';
import { count, shortSha } from '../../shared/wording';
import { pickPlace, showAdded } from '../commands/actions';
import { call } from '../engine/call';
import { queries } from '../engine/queries';
import { closeDialog } from '../state/view';
import { Button } from '../ui/Button';
import { Dialog } from '../ui/Dialog';
import { useShortPath } from '../ui/HomePath';

const OPTIONAL: [name: keyof Draft, label: string, placeholder: string][] = [
  ['goal', 'Goal', 'What the work is for'],
  ['gates', 'Gates', 'Commands that must pass, one a line'],
  ['decisions', 'Decisions', 'What is settled, one a line'],
  ['gotchas', 'Gotchas', 'What to beware of, one a line'],
];

function summarize({ branch, commit, upstream, uncommitted, stashes, worktrees }: RepoFacts): string {
  return [
    `${branch} at ${shortSha(commit)}`,
    upstream ? `${upstream.ahead} ahead of ${upstream.name}, ${upstream.behind} behind` : 'no upstream',
    count(uncommitted.length, 'uncommitted path'),
    stashes.length > 0 && count(stashes.length, 'stash', 'stashes'),
    worktrees.length > 0 && count(worktrees.length, 'other worktree'),
  ]
    .filter(Boolean)
    .join(' · ');
}

function readDraft(form: HTMLFormElement): Draft {
  const fields = new FormData(form);
  const text = (name: keyof Draft): string => fields.get(name) as string;
  const lines = (name: keyof Draft): string[] => text(name).split('\n');
  return {
    title: text('title'),
    nextStep: text('nextStep'),
    goal: text('goal'),
    gates: lines('gates'),
    decisions: lines('decisions'),
    gotchas: lines('gotchas'),
  };
}

export function Compose({ nearPath }: { nearPath: string | undefined }): ReactNode {
  const short = useShortPath();
  const repos = useQuery(queries.repos()).data;
  const [chosen, choose] = useState<string>();
  const repo = chosen ?? (repos?.find(({ path }) => path === nearPath) ?? repos?.[0])?.id;
  const facts = useQuery({ ...queries.repoFacts(repo ?? ''), enabled: repo !== undefined });
  const write = useMutation({
    mutationFn: (draft: Draft) => call('compose.write', { repo: repo ?? '', draft }),
    onSuccess: (added) => {
      closeDialog();
      return showAdded({ ...added, message: 'Handoff written' });
    },
  });

  return (
    <Dialog title="New handoff" className="compose" staysOnBackdrop>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          write.mutate(readDraft(event.currentTarget));
        }}
      >
        <div className="dialog-body">
          <label htmlFor="repo">Repo</label>
          <div className="buttons">
            <select
              id="repo"
              className="grow"
              value={repo ?? ''}
              onChange={({ target }) => choose(target.value)}
            >
              {repos?.map(({ id, path }) => (
                <option key={id} value={id}>
                  {short(path)}
                </option>
              ))}
            </select>
            <Button onClick={() => pickPlace('folder')}>Add…</Button>
          </div>
          <p className="note">
            {repos?.length === 0
              ? 'No repo is known yet. Add one first.'
              : (facts.error?.message ?? (facts.data ? summarize(facts.data) : 'Reading the repo…'))}
          </p>
          <label htmlFor="title">Title</label>
          <input
            id="title"
            name="title"
            required
            maxLength={200}
            placeholder="What the work is"
            data-autofocus
          />
          <label htmlFor="nextStep">Next step</label>
          <input
            id="nextStep"
            name="nextStep"
            required
            maxLength={1000}
            placeholder="The one thing to do first"
          />
          <h3 className="note">Optional</h3>
          {OPTIONAL.flatMap(([name, label, placeholder]) => [
            <label key={label} htmlFor={name}>
              {label}
            </label>,
            <textarea key={name} id={name} name={name} placeholder={placeholder} />,
          ])}
        </div>
        <div className="dialog-foot">
          <p className={write.error ? 'grow red toned' : 'grow note'} role="alert">
            {write.error?.message ?? 'Saved in ~/.mstack/handoffs. The repo is not changed.'}
          </p>
          <Button onClick={closeDialog}>Cancel</Button>
          <Button type="submit" tone="primary" disabled={!repo || write.isPending}>
            Write handoff
          </Button>
        </div>
      </form>
    </Dialog>
  );
}
