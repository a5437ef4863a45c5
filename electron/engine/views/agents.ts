// The agents that a handoff has had to do with.
import type { Resumption, SessionView } from '../../../shared/agents';
import { agentNamed, knownAgent, labelled } from '../agents';
import type { Desk } from '../desk/desk';
import type { Entry } from '../tasks/entry';

export const sessionOf = ({ handoff: { session }, whereabouts }: Entry): SessionView | null =>
  session
    ? { agent: labelled(knownAgent(session.agent)), id: session.id, canResume: !whereabouts.restoration }
    : null;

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
