// Says what a restore or an import would make, and makes it on the user's word.
import { useMutation, useQuery } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { IGNORED_STAY, type RestoreOffer } from '../../shared/transfer';
import { launch } from '../commands/launch';
import { call } from '../engine/call';
import { keys, queries, refetch } from '../engine/queries';
import { select } from '../list-model/navigation';
import { attempt, toast } from '../state/feedback';
import { recordChange } from '../state/undo';
import { closeDialog, isShowing, openDialog, type OpenDialog } from '../state/view';
import { Button } from '../ui/Button';
import { Failure, Warnings } from '../ui/Callout';
import { Dialog } from '../ui/Dialog';
import { useShortPath } from '../ui/HomePath';
import { Facts } from './Facts';

type Props = { dialog: Extract<OpenDialog, { kind: 'restore' }> };

const TITLES = {
  handoff: 'Restore in a new worktree',
  checkpoint: 'Restore in a new worktree',
  file: 'Import a task',
};

const change = (id: string, changing: Promise<unknown>): void =>
  attempt(changing.then(() => refetch(keys.offer(id))));

const pick = (id: string, what: 'folder' | 'clone') => () => change(id, call('restore.pick', { id, what }));

function Obstacle({ id, offer: { problem, clones } }: { id: string; offer: RestoreOffer }): ReactNode {
  const short = useShortPath();
  if (!problem) return null;
  return (
    <>
      <Failure text={problem.text} />
      <div className="buttons">
        {clones.map(({ id: clone, path }) => (
          <Button
            key={clone}
            title={path}
            onClick={() => change(id, call('restore.chooseClone', { target: id, clone }))}
          >
            <span className="truncate">Use {short(path)}</span>
          </Button>
        ))}
        <Button onClick={pick(id, problem.isAbout)}>Choose the {problem.isAbout}…</Button>
        {clones.length === 0 && <Button onClick={() => void refetch(keys.offer(id))}>Try again</Button>}
      </div>
    </>
  );
}

export function Restore({ dialog }: Props): ReactNode {
  const { id, source } = dialog;
  const isImport = source === 'file';
  // It has no prompt to start an agent with.
  const canOpen = source !== 'checkpoint';
  const session = useQuery({ ...queries.detail(id), enabled: source === 'handoff' }).data?.session;
  const lastAgent = useQuery(queries.status()).data?.agent;
  // For a session, that one is likely at its limit.
  const agent = session ? null : lastAgent;
  const { data: offer, error, isFetching } = useQuery(queries.offer(id));
  const [label, setLabel] = useState<string | null>(null);
  const choices = error ? [] : (offer?.choices ?? []);
  const choice = choices.find((each) => each.label === label) ?? choices[0];
  const open = (made: string): void =>
    agent ? launch(made, agent.id) : openDialog({ kind: 'agents', id: made });
  const opening = agent ? `in ${agent.label}` : 'in an agent…';

  const run = useMutation({
    mutationFn: ({ stamp }: { stamp: string; opens: boolean }) => {
      const work = call('restore.run', { target: id, choice: stamp });
      recordChange(work, { what: 'making a worktree', undo: null });
      return work;
    },
    onSuccess: (made, { opens }) => {
      if (canOpen) select(made.id ?? id);
      // Whoever closed the dialog meanwhile still hears of it, and gets no agent.
      if (!isShowing(dialog)) return toast([made.message, ...made.warnings].join(' '));
      if (made.warnings.length > 0) return;
      closeDialog();
      toast(made.message);
      if (opens) open(made.id ?? id);
    },
    onError: ({ message }) => (isShowing(dialog) ? refetch(keys.offer(id)) : toast(message, 'error')),
  });
  const create = (opens: boolean) => () => choice && run.mutate({ stamp: choice.stamp, opens });
  const isReady = choice !== undefined && !isFetching && !run.isPending;
  const title = TITLES[source];
  const older = offer?.older;
  const changer = (what: 'folder' | 'clone'): ReactNode => (
    <Button
      className="small"
      aria-label={`Change the ${what}`}
      disabled={run.isPending}
      onClick={pick(id, what)}
    >
      Change…
    </Button>
  );

  if (run.data) {
    const made = run.data;
    return (
      <Dialog key="made" title={title} className="transfer">
        <div className="dialog-body">
          <p>{made.message}</p>
          <Warnings warnings={made.warnings} />
        </div>
        <div className="dialog-foot">
          <Button data-autofocus onClick={closeDialog}>
            Done
          </Button>
          {canOpen && (
            <Button tone="primary" onClick={() => open(made.id ?? id)}>
              Open {opening}
            </Button>
          )}
        </div>
      </Dialog>
    );
  }
  return (
    <Dialog title={title} className="transfer" staysOnBackdrop>
      <div className="dialog-body" tabIndex={0}>
        {error ? (
          <Failure text={error.message} />
        ) : offer ? (
          <strong>{offer.title}</strong>
        ) : (
          <p className="muted">{isImport ? 'Verifying the file…' : 'Checking the repo…'}</p>
        )}
        {run.error && !error && <Failure text={run.error.message} />}
        {offer && !error && <Obstacle id={id} offer={offer} />}
        {choices.length > 1 && (
          <div className="choices" role="radiogroup" aria-label="Where to start">
            {choices.map((each) => (
              <label key={each.label}>
                <input
                  type="radio"
                  name="start"
                  checked={each === choice}
                  disabled={run.isPending}
                  onChange={() => setLabel(each.label)}
                />
                <span className="truncate">{each.label}</span>
              </label>
            ))}
          </div>
        )}
        {choice && (
          <>
            {older && <Warnings warnings={[older]} />}
            <Facts
              facts={choice.facts}
              beside={{ Worktree: changer('folder'), Repo: isImport && changer('clone') }}
            />
            <Warnings warnings={choice.warnings} />
            <p className="note">Your checkouts and branches stay as they are. {IGNORED_STAY}</p>
          </>
        )}
      </div>
      <div className="dialog-foot">
        <span className="grow note">{run.isPending && 'Making the worktree…'}</span>
        <Button data-autofocus onClick={closeDialog}>
          {run.isPending ? 'Close' : 'Cancel'}
        </Button>
        <Button tone={canOpen ? 'plain' : 'primary'} disabled={!isReady} onClick={create(false)}>
          {older ? 'Import the older state' : 'Create'}
        </Button>
        {canOpen && !older && (
          <Button tone="primary" disabled={!isReady} onClick={create(true)}>
            Create and open {opening}
          </Button>
        )}
      </div>
    </Dialog>
  );
}
