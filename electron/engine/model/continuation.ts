import type { AnsweredQuestion, Commit, Gate } from '../../../shared/handoff';
import type { FoundSecrets } from '../../common/secrets';

/** What a handoff passes on to one that continues it. Each is Markdown, and may be empty. */
export interface Carried {
  goal: string;
  decisions: string;
  gotchas: string;
  /** A session has these too. */
  pullRequest?: string;
  gates?: Gate[];
  secrets?: FoundSecrets;
}

/** All that a new handoff says of the earlier one. None of this text was written for it, so any of it may need escaping. */
export interface Continuation extends Carried {
  /** Null for a server's handoff. */
  path: string | null;
  /** Set where the next agent is to have goal and state alone, and is not sent to the earlier one. */
  isBrief: boolean;
  /** Its format's name. */
  label: string;
  revision: string;
  title: string;
  nextStep: string | null;
  gates: Gate[];
  questions: AnsweredQuestion[];
  /** The user's, for the next agent. */
  note: string | null;
  /** Newest first. Null where git cannot tell. */
  commits: Commit[] | null;
  /** What has become of its branch and its uncommitted work, where the next agent must know. */
  warnings: string[];
  /** Those that were masked as it was read. */
  secrets: FoundSecrets;
}
