import { maskedText, type Written } from '../../shared/draft';
import { clip } from '../../shared/wording';
import { call } from '../engine/call';
import { recordChange } from '../state/undo';
import { keepAside } from './discard';
import { draftOf, type Typed } from './draft';

/** With the tasks that it supersedes. */
type Outcome = Written & { superseded: string[] };

export function messageOf({ written, masked }: Written): string {
  const message = written?.message ?? '';
  return masked ? `${message.replace(/\.?$/, '.')} ${maskedText(masked)}` : message;
}

/** It writes nothing if that would supersede a task which is not among those that the user was `told` of. */
export function writeHandoff(typed: Typed, told: string[], isForced: boolean): Promise<Outcome> {
  const { form, repo } = typed;
  const { keepsBoth } = form;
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
