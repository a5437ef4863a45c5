// The agents that a handoff has had to do with.
import type { Openness, Resumption, SessionView } from '../../../shared/agents';
import { isCutOff } from '../../../shared/handoff';
import { agentNamed, knownAgent, labelled } from '../agents';
import { Endings } from '../agents/sessions/endings';
import { sessionFiles } from '../agents/sessions/files';
import { exists, orNull } from '../base/files';
import type { Desk } from '../desk/desk';
import type { Entry } from '../tasks/entry';

/** It looks at the processes now. */
export function opennessOf({ handoff: { path } }: Entry): Openness {
  const file = path ? sessionFiles()(path) : null;
  return (file && orNull(() => new Endings().openness(file))) ?? 'unknown';
}

export function whyNotResume({ handoff: { path }, whereabouts }: Entry, openness: Openness): string | null {
  if (whereabouts.restoration) return 'It cannot be resumed, since it would continue in its old folder.';
  if (openness === 'open')
    return 'It cannot be resumed while it is still open. Continue there, or close it first.';
  return exists(path ?? '') || exists(`${path}.zst`)
    ? null
    : 'It cannot be resumed, since its transcript is gone.';
}

export function sessionOf(entry: Entry): SessionView | null {
  const { session } = entry.handoff;
  if (!session) return null;
  const agent = labelled(knownAgent(session.agent));
  return { agent, id: session.id, whyNotResume: whyNotResume(entry, opennessOf(entry)) };
}

/** What the user must know before another agent, or the same one again, takes its work up. */
export function stillOpenSentence({ handoff: { session } }: Entry, openness: Openness): string | null {
  if (!session || openness === 'closed') return null;
  const { label, wakes } = knownAgent(session.agent);
  const ending = session.stop?.ending ?? null;
  if (openness === 'unknown')
    return isCutOff(ending)
      ? `We cannot see whether this session is still open in ${label}. If it is, close it first.`
      : null;
  const waking = wakes && ending === 'usage-limit' ? ', which continues by itself when the limit resets' : '';
  return `This session is still open in ${label}${waking}. Close it first, or two agents may edit the same files.`;
}

export function resumptionOf({ mark }: Entry): Resumption | null {
  const at = mark?.launch?.at ?? mark?.resumedAt;
  const agent = agentNamed(mark?.launch?.agent);
  return at ? { at, agent: agent && labelled(agent) } : null;
}

export const runningNames = (desk: Desk, entry: Entry): string | null =>
  desk
    .agentsAt(entry)
    .map((id) => knownAgent(id).label)
    .join(' and ') || null;
