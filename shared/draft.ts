import * as z from 'zod/mini';
import type { Added } from './results';
import { count } from './wording';

/** What the user writes of a new handoff. The rest is read from the repo. */
export const draftSchema = z.object({
  title: z.string(),
  nextStep: z.string(),
  goal: z.string(),
  gates: z.array(z.string()),
  decisions: z.array(z.string()),
  gotchas: z.array(z.string()),
});

export type Draft = z.infer<typeof draftSchema>;

export const BLANK_DRAFT: Draft = {
  title: '',
  nextStep: '',
  goal: '',
  gates: [],
  decisions: [],
  gotchas: [],
};

/** The window's form, exactly as it was typed. */
export const formSchema = z.object({
  title: z.string(),
  nextStep: z.string(),
  goal: z.string(),
  gates: z.string(),
  decisions: z.string(),
  gotchas: z.string(),
  keepsBoth: z.optional(z.boolean()),
});

export type Form = z.infer<typeof formSchema>;

export const BLANK_FORM: Form = { title: '', nextStep: '', goal: '', gates: '', decisions: '', gotchas: '' };

export interface RepoChoice {
  id: string;
  path: string;
}

/** What a handoff that we wrote leaves out of its sources. */
export interface Masked {
  /** A secret counts once, however often it stood there. Empty where only the masks were left to go by. */
  secrets: { kind: string; count: number }[];
  /** What the file says instead, and in how many places. */
  mask: string;
  places: number;
}

export function maskedText({ secrets, mask, places }: Masked): string {
  const total = secrets.reduce((sum, each) => sum + each.count, 0);
  const kinds = secrets.map((each) => each.kind + (each.count > 1 ? ` (${each.count})` : ''));
  const what = total > 0 ? `${count(total, 'secret')}: ${kinds.join(', ')}` : 'what looked like a secret';
  return `Masked ${what}. The handoff says ${mask} in ${count(places, 'place')}.`;
}

export interface Written {
  /** Null where the objections stood in the way. */
  written: (Added & { path: string }) | null;
  /** What mstack's checker will say of it. */
  objections: string[];
  masked: Masked | null;
}

export interface RepoFacts {
  root: string;
  branch: string;
  commit: string;
  fingerprint: string;
  baseBranch: string | null;
  upstream: { name: string; ahead: number; behind: number } | null;
  uncommitted: { status: string; path: string }[];
  stashes: string[];
  worktrees: string[];
  /** Set where these are the facts of a branch that is not checked out. */
  isParked?: boolean;
}
