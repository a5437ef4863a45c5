// What mstack's checker would say of a handoff that we are about to write, in terms of what the user typed.
import type { Draft, RepoFacts } from '../../../../shared/draft';
import { clip } from '../../../../shared/wording';
import { holdsSecret, resemblesSecret } from '../../../common/secrets';
import { TAKEN_FOR_SECRET } from './checker';
import { parseMstack } from './parse';
import { SLOT } from './slots';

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

function objectionsIn(place: string, text: string): Objection[] {
  const slots = [...new Set(text.match(SLOT))].map((slot) => ({
    text: `mstack's checker takes ${clip(slot, 60)} in ${place} for a template slot that was not filled in.`,
    isGrave: true,
  }));
  if (holdsSecret(text))
    return [
      ...slots,
      { text: `There seems to be a secret in ${place}. Name it, and leave its value out.`, isGrave: true },
    ];
  const taken = takenForSecret(text);
  if (!taken) return slots;
  return [
    ...slots,
    {
      text: `mstack's checker takes "${clip(taken, 60)}" in ${place} for a secret.`,
      isGrave: resemblesSecret(text),
    },
  ];
}

export function objectionsTo(text: string, draft: Draft, { branch, root }: RepoFacts): Objection[] {
  const places = {
    'the title': draft.title,
    'the next step': draft.nextStep,
    'the goal': draft.goal,
    'the gates': draft.gates.join('\n'),
    'the decisions': draft.decisions.join('\n'),
    'the gotchas': draft.gotchas.join('\n'),
    "the branch's name": branch,
    "the repo's path": root,
  };
  const placed = Object.entries(places).flatMap(([place, typed]) => objectionsIn(place, typed));
  const elsewhere = objectionsIn("the repo's paths or names", text);
  const { problems } = parseMstack({
    path: '',
    foundIn: null,
    savedAt: Date.now(),
    text: () => text,
    bytes: () => Buffer.from(text),
    companion: () => '',
    unsettle: () => undefined,
    watch: () => undefined,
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
