// What mstack's checker would say of a handoff that we are about to write, in terms of what the user typed.
import type { Draft, RepoFacts } from '../../../../../shared/draft';
import { clip } from '../../../../../shared/wording';
import { holdsSecret } from '../../../../common/secrets';
import { parseMstack } from '../parse';
import { TAKEN_FOR_SECRET } from '../secrets';
import { SLOT } from '../template';

interface Objection {
  text: string;
  /** For a secret, a slot or a broken structure. The command line writes those only when forced. */
  isGrave: boolean;
}

const MAX_SCANNED_LINE_CHARS = 20_000;

function takenForSecret(text: string): string | undefined {
  const lines = text.split('\n').map((line) => line.slice(0, MAX_SCANNED_LINE_CHARS));
  return lines
    .flatMap((line) =>
      TAKEN_FOR_SECRET.flatMap((pattern) => {
        const { index = 0, 0: match } = pattern.exec(line) ?? {};
        return match ? match + (/^\S*/.exec(line.slice(index + match.length))?.[0] ?? '') : [];
      }),
    )
    .at(0);
}

const grave = (text: string): Objection => ({ text, isGrave: true });

const slotsIn = (place: string, text: string): Objection[] =>
  [...new Set(text.match(SLOT))].map((slot) =>
    grave(`mstack's checker treats ${clip(slot, 60)} in ${place} as an unfilled placeholder.`),
  );

/** Code that the checker would take for a secret is escaped, and needs no objection. */
function inTyped([place, text]: [string, string]): Objection[] {
  const secret = `There seems to be a secret in ${place}. Leave its value out, or it will be masked.`;
  return [...slotsIn(place, text), ...(holdsSecret(text) ? [grave(secret)] : [])];
}

/** These must be written exactly as they are. */
function inNames([place, text]: [string, string]): Objection[] {
  const taken = takenForSecret(text);
  const secret = holdsSecret(text)
    ? `There seems to be a secret in ${place}.`
    : taken && `mstack's checker treats "${clip(taken, 60)}" in ${place} as a secret.`;
  return [...slotsIn(place, text), ...(secret ? [grave(secret)] : [])];
}

export function objectionsTo(text: string, draft: Draft, { branch, root }: RepoFacts): Objection[] {
  const typed = {
    'the title': draft.title,
    'the next step': draft.nextStep,
    'the goal': draft.goal,
    'the gates': draft.gates.join('\n'),
    'the decisions': draft.decisions.join('\n'),
    'the gotchas': draft.gotchas.join('\n'),
  };
  const names = { "the branch's name": branch, "the repo's path": root };
  const placed = [...Object.entries(typed).flatMap(inTyped), ...Object.entries(names).flatMap(inNames)];
  const elsewhere = inNames(["the repo's paths or names", text]);
  const { problems } = parseMstack({
    path: '',
    savedAt: Date.now(),
    text: () => text,
    bytes: () => Buffer.from(text),
  });
  const lines = text.split('\n');
  const structural = problems
    .filter(
      ({ code, severity }) => code === 'checker-fails' || (severity === 'error' && code !== 'placeholder'),
    )
    .filter(({ code, line }) => code !== 'checker-fails' || !takenForSecret(lines[(line ?? 0) - 1] ?? ''))
    .map(({ message, severity }) => ({ text: message, isGrave: severity === 'error' }));
  return [...(placed.length > 0 ? placed : elsewhere), ...structural];
}
