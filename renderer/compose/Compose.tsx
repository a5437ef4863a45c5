import './compose.css';
import { useMutation, useQuery } from '@tanstack/react-query';
import { useEffect, useState, type KeyboardEvent, type ReactNode } from 'react';
import { maskedText, type Draft, type Form, type RepoChoice } from '../../shared/draft';
import { showAdded } from '../commands/actions';
import { call, isMac } from '../engine/call';
import { queries } from '../engine/queries';
import { attempt, showError, toast } from '../state/feedback';
import { undoable } from '../state/undo';
import { closeDialog, openDialog, useView } from '../state/view';
import { Button } from '../ui/Button';
import { Problem, Warnings } from '../ui/Callout';
import { Dialog } from '../ui/Dialog';
import { isBlank, keepDraft, loadDraft, NOTHING_TYPED, useDraft, type Typed } from './draft';
import { RepoField } from './RepoField';

const TITLE = 'New handoff';

const OPTIONAL: [name: keyof Form, label: string, placeholder: string][] = [
  ['goal', 'Goal', 'What the work is for'],
  ['gates', 'Gates', 'Commands that must pass, one a line'],
  ['decisions', 'Decisions', 'What is settled, one a line'],
  ['gotchas', 'Gotchas', 'What to beware of, one a line'],
];

interface Field {
  id: string;
  value: string;
  readOnly: boolean;
  onChange: (event: { target: { value: string } }) => void;
}

/** The engine splits the decisions and the gotchas, since a code fence must stay whole. */
const draftOf = ({ gates, decisions, gotchas, ...rest }: Form): Draft => ({
  ...rest,
  gates: gates.split('\n'),
  decisions: [decisions],
  gotchas: [gotchas],
});

interface Props {
  /** The worktree that a blank form starts with. */
  near: string | null;
  /** Set where `near` outranks the repo of a draft that was kept. */
  isChosen?: boolean;
}

function useRepo({ near, isChosen }: Props): [RepoChoice | null, (repo: RepoChoice) => void] {
  const repos = useQuery(queries.repos()).data;
  const [repo, setRepo] = useState(() => {
    const kept = useDraft.getState();
    return isChosen || isBlank(kept.form) ? undefined : (kept.repo ?? undefined);
  });
  const [isSettled, setSettled] = useState(repo !== undefined);
  // The first list of repos gives the default, and no later one changes it.
  if (repos && !isSettled) {
    setSettled(true);
    setRepo(repos.find(({ path }) => path === near) ?? (repos.length === 1 ? repos[0] : undefined));
  }
  return [repo ?? null, setRepo];
}

function Editor(props: Props): ReactNode {
  const form = useDraft((draft) => draft.form);
  const [repo, setRepo] = useRepo(props);
  const isOpen = (): boolean => useView.getState().dialog?.kind === 'compose';
  const write = useMutation({
    mutationFn: (isForced: boolean) =>
      call('handoff.write', {
        repo: repo?.id ?? '',
        draft: draftOf(form),
        despite: isForced ? 'all' : 'nothing',
      }),
    onSuccess: ({ written, masked }) => {
      if (!written) return isOpen() || toast('Nothing was written. The draft is kept.', 'error');
      if (isOpen()) closeDialog();
      const message = masked
        ? `${written.message.replace(/\.?$/, '.')} ${maskedText(masked)}`
        : written.message;
      attempt(Promise.all([keepDraft(NOTHING_TYPED), showAdded({ ...written, message })]));
    },
    onError: (error) => isOpen() || showError(error),
  });
  const objections = write.data && !write.data.written ? write.data.objections : [];
  const canWrite =
    repo !== null && form.title.trim() !== '' && form.nextStep.trim() !== '' && !write.isPending;

  const change = (part: Partial<Typed>): void => {
    if (part.repo) setRepo(part.repo);
    write.reset();
    attempt(keepDraft({ repo, ...part }));
  };
  const field = (name: keyof Form): Field => ({
    id: name,
    value: form[name],
    readOnly: write.isPending,
    onChange: ({ target }) => change({ form: { ...form, [name]: target.value } }),
  });
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.key === 'Enter' && (isMac ? event.metaKey : event.ctrlKey) && canWrite) write.mutate(false);
  };
  const discard = (): void => {
    closeDialog();
    undoable(keepDraft(NOTHING_TYPED), {
      message: 'Discarded the draft',
      what: 'discarding the draft',
      undo: async () => {
        if (!isBlank(useDraft.getState().form))
          throw new Error('The discarded draft would replace a newer one.');
        await keepDraft({ form, repo });
        openDialog({ kind: 'compose', ...props });
      },
    });
  };

  return (
    <Dialog title={TITLE} className="compose" staysOnBackdrop>
      <div className="dialog-body" onKeyDown={onKeyDown}>
        <RepoField repo={repo} onChange={(chosen) => change({ repo: chosen })} />
        <label htmlFor="title">Title</label>
        <input {...field('title')} required placeholder="What the work is" data-autofocus />
        <label htmlFor="nextStep">Next step</label>
        <textarea {...field('nextStep')} required placeholder="The one thing to do first" />
        <h3 className="note">Optional</h3>
        {OPTIONAL.flatMap(([name, label, placeholder]) => [
          <label key={label} htmlFor={name}>
            {label}
          </label>,
          <textarea key={name} {...field(name)} placeholder={placeholder} />,
        ])}
      </div>
      {(write.error ?? objections.length > 0) && (
        <div className="compose-problems" role="alert" tabIndex={0}>
          {write.error ? <Problem text={write.error.message} /> : <Warnings warnings={objections} />}
        </div>
      )}
      <div className="dialog-foot">
        <p className="grow note">
          {isBlank(form)
            ? 'Goes to ~/.mstack/handoffs. The repo is not changed.'
            : 'The draft is kept if you close this.'}
        </p>
        {!isBlank(form) && (
          <Button disabled={write.isPending} onClick={discard}>
            Discard
          </Button>
        )}
        <Button tone="primary" disabled={!canWrite} onClick={() => write.mutate(objections.length > 0)}>
          {objections.length > 0 ? 'Write anyway' : 'Write handoff'}
        </Button>
      </div>
    </Dialog>
  );
}

export function Compose(props: Props): ReactNode {
  const isLoaded = useDraft((draft) => draft.isLoaded);
  useEffect(() => void (isLoaded || attempt(loadDraft())), [isLoaded]);
  if (isLoaded) return <Editor {...props} />;
  return (
    <Dialog title={TITLE} className="compose">
      <p className="dialog-body muted">Reading your draft…</p>
    </Dialog>
  );
}

// Read ahead, so that the form takes keys from the moment that it opens.
loadDraft().catch(() => undefined);
