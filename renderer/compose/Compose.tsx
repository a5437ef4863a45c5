import './compose.css';
import { useMutation, useQuery } from '@tanstack/react-query';
import { useEffect, useEffectEvent, useState, type ReactNode } from 'react';
import { maskedText, type Draft, type Form, type RepoChoice, type Written } from '../../shared/draft';
import { clip } from '../../shared/wording';
import { showAdded } from '../commands/actions';
import { call, isMac } from '../engine/call';
import { queries } from '../engine/queries';
import { attempt, showError, toast } from '../state/feedback';
import { recordChange } from '../state/undo';
import { closeDialog, useView } from '../state/view';
import { Button } from '../ui/Button';
import { Problem, Warnings } from '../ui/Callout';
import { Dialog } from '../ui/Dialog';
import { bringBack, discard, keepAside, useDiscarded } from './discard';
import { isBlank, keepDraft, loadDraft, NOTHING_TYPED, useDraft, type Typed } from './draft';
import { RepoField } from './RepoField';
import { Superseded, useSuperseded } from './Superseded';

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

/** With the tasks that it supersedes. */
type Outcome = Written & { superseded: string[] };

function messageOf({ written, masked }: Written): string {
  const message = written?.message ?? '';
  return masked ? `${message.replace(/\.?$/, '.')} ${maskedText(masked)}` : message;
}

/** It writes nothing if that would supersede a task which is not among those that the user was `told` of. */
function writeHandoff(typed: Typed, told: string[], isForced: boolean): Promise<Outcome> {
  const { form, repo, keepsBoth } = typed;
  const asked = { repo: repo?.id ?? '', draft: draftOf(form) };
  const write = async (): Promise<Outcome> => {
    const superseded = keepsBoth ? [] : await call('compose.superseded', asked);
    if (superseded.some((id) => !told.includes(id)))
      return { written: null, masked: null, objections: [], superseded };
    const despite = isForced ? 'all' : 'nothing';
    return { superseded, ...(await call('handoff.write', { ...asked, keepsBoth, despite })) };
  };
  const work = write();
  recordChange(work, {
    what: `writing “${clip(form.title, 60)}”`,
    message: messageOf,
    isChange: ({ written }) => written !== null,
    undo: async ({ written }) => {
      if (!written?.id) throw new Error('That handoff is not listed, so Undo cannot reach it.');
      await call('handoff.trash', { id: written.id });
      await keepAside(typed);
    },
  });
  return work;
}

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
  const discarded = useDiscarded(({ drafts }) => drafts);
  const foreseen = useSuperseded(repo?.id ?? null, draftOf(form));
  const keepsBoth = useDraft((draft) => draft.keepsBoth ?? false);
  const write = useMutation({
    mutationFn: (isForced: boolean) => writeHandoff({ form, repo, keepsBoth }, shown, isForced),
    onSuccess: (result) => {
      const { written } = result;
      if (!written) return isOpen() || toast('Nothing was written. The draft is kept.', 'error');
      if (isOpen()) closeDialog();
      const message = written.id ? '' : messageOf(result);
      attempt(Promise.all([keepDraft(NOTHING_TYPED), showAdded({ ...written, message })]));
    },
    onError: (error) => isOpen() || showError(error),
  });
  const shown: string[] = write.data?.superseded.length ? write.data.superseded : foreseen;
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
  // On the window, since a button that was just disabled leaves the focus nowhere.
  const onKeyDown = useEffectEvent((event: KeyboardEvent): void => {
    if (event.key !== 'Enter' || !(isMac ? event.metaKey : event.ctrlKey)) return;
    event.preventDefault();
    if (canWrite && !event.repeat) return write.mutate(false);
    const missing = repo ? (['title', 'nextStep'] as const).find((name) => !form[name].trim()) : 'repo';
    if (missing) document.getElementById(missing)?.focus();
  });
  useEffect(() => {
    const listener = (event: KeyboardEvent): void => onKeyDown(event);
    window.addEventListener('keydown', listener);
    return () => window.removeEventListener('keydown', listener);
  }, []);

  return (
    <Dialog title={TITLE} className="compose" staysOnBackdrop>
      <div className="dialog-body">
        <RepoField repo={repo} onChange={(chosen) => change({ repo: chosen, keepsBoth: false })} />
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
      {shown.length > 0 && (
        <Superseded
          ids={shown}
          keepsBoth={keepsBoth}
          onChange={(isTicked) => useDraft.setState({ keepsBoth: isTicked })}
        />
      )}
      {isBlank(form) && discarded.length > 0 && (
        <p className="note discarded">
          Bring back a discarded draft:
          {discarded.map((draft, index) => (
            <button
              key={index}
              type="button"
              className="link"
              onClick={() => attempt(bringBack(draft).then(() => draft.repo && setRepo(draft.repo)))}
            >
              {clip(draft.form.title.trim() || 'Untitled', 40)}
            </button>
          ))}
        </p>
      )}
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
          <Button disabled={write.isPending} onClick={() => discard({ form, repo })}>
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
